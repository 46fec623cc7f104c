import 'kvlab/widget';

export { default } from 'vitepress/theme';

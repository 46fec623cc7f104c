import 'kvlab/widget';

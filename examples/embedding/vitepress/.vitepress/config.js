export default {
  title: 'My docs',
  vue: { template: { compilerOptions: { isCustomElement: (tag) => tag === 'kvlab-example' } } },
  markdown: {
    config(markdown) {
      const { fence } = markdown.renderer.rules;
      markdown.renderer.rules.fence = (tokens, index, ...rest) => {
        const { info, content } = tokens[index];
        if (info.trim() !== 'redis') return fence(tokens, index, ...rest);
        const code = markdown.utils.escapeHtml(content);
        return `<kvlab-example session="page"><pre v-pre><code>${code}</code></pre></kvlab-example>`;
      };
    },
  },
};

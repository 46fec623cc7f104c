import { defineConfig } from 'vite';

export default defineConfig({
  root: 'web/playground',
  base: './',
  worker: { format: 'es' },
  build: {
    outDir: '../../dist/site',
    emptyOutDir: true,
    target: 'es2022',
    // Monaco is one large chunk, loaded after the rest of the page is usable.
    chunkSizeWarningLimit: 5000,
    reportCompressedSize: false,
  },
});

import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
  { ignores: ['build', 'dist', 'test-results'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['tests/browser/**', 'tests/benchmarks/first-visit.js'],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ['web/**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      // Lit calls event listeners with their host as `this`.
      '@typescript-eslint/unbound-method': 'off',
    },
  },
);

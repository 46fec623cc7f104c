import { defineConfig } from 'vitest/config';
import { buildGuest } from './scripts/lib/guest.js';
import { buildWords } from './scripts/lib/words.js';

await buildWords();
await buildGuest();

export default defineConfig({
  test: {
    include: ['tests/**/*.test.js'],
    // Generous: these only end a hang, and no test is about speed.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});

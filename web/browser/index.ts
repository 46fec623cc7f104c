import { labFactory } from '../core/lab.js';

export * from '../core/public.js';

export const createLab = labFactory(async () => {
  // Bundlers know this form, and copy the file.
  const response = await fetch(new URL('./kvlab.wasm', import.meta.url));
  if (!response.ok) throw new Error(`Cannot load ${response.url}: ${response.status}`);
  return response.arrayBuffer();
});

/** Built as one file that imports nothing, so that a bundler can copy it as it is. The page may import it too. */
import { expose } from 'comlink';
import { Labs } from './labs.js';

export const labs = new Labs();

if ('WorkerGlobalScope' in self) {
  expose(labs);
  postMessage('ready');
}

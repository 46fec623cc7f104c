import interpreterUrl from '@jitl/quickjs-wasmfile-release-sync/wasm?url';
import { fetchBytes } from '../../worker/fetch-bytes.js';
import { wasmBytes } from '../../worker/load.js';
import { programLauncher } from '../../worker/program/launch.js';

export const launchProgram = programLauncher(
  {
    startWorker: () =>
      new Worker(new URL('../../worker/program/programs.ts', import.meta.url), { type: 'module' }),
    wasmBytes,
  },
  () => fetchBytes(interpreterUrl),
);

/** For a story's link. */
export const ownAddress = (): URL => new URL(location.pathname, location.href);

import { programLauncher } from '../../worker/program/launch.js';
import { interpreterBytes, programWorker, wasmBytes } from './files.js';

export const launchProgram = programLauncher({ ...programWorker, wasmBytes }, interpreterBytes);

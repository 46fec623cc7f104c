import { labFactory } from '../core/lab.js';
import { readWasm } from './load.js';

export * from '../core/public.js';

export const createLab = labFactory(readWasm);

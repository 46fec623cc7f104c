import { labFactory } from '../core/lab.js';
import { loadBindings } from './load.js';

export * from '../core/public.js';

export const createLab = labFactory(loadBindings);

/** The worker that runs a program, for the playground or a widget. Each task gets its own, and ending that cancels it. */
import { Host, serve } from '../host.js';
import { PROGRAM_TASKS } from './tasks.js';

export const serveAt = (port?: MessagePort): void => serve(new Host(PROGRAM_TASKS), port);

if ('WorkerGlobalScope' in self) serveAt();

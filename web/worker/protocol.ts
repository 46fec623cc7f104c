/** What passes between the page and the worker. */
import type { LabStatus, RunProgress } from '../core/engine-types.js';

export interface RunReport {
  run: number;
  progress: RunProgress;
}

/** All that has happened since the last update. */
export interface LabUpdate {
  /** In the order in which they happened. */
  reports: RunReport[];
  /** The runs whose statement, asked for by `step`, has ended. */
  stepped: number[];
  /** The runs that are using the engine: neither blocked nor held between steps. */
  executing: number[];
  status: LabStatus;
}

export const hasEnded = ({ state }: RunProgress): boolean => state === 'done' || state === 'quit';

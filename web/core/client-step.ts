import type { Step } from './types.js';

/**
 * One request of a connection. Its `client` is the name from CLIENT SETNAME, or else the address; its `line` is 0;
 * its `text` stops after 100 lines.
 */
export interface ClientStep extends Step {
  /** The commands that ran inside EXEC, a script or a function, each named once. `work` includes theirs. */
  innerCommands: string[];
}

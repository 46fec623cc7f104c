/**
 * The package's public exports, which must stay compatible. Node and the browser each add their own
 * `createLab`.
 */
export type { ClientStep } from '../core/client-step.js';
export type { Connection, Message } from './connection.js';
export type { DirectiveResult } from '../core/directive-result.js';
export type { Fault } from './fault.js';
export type { Clock, Lab, LabOptions, Snapshot } from './lab.js';
export type { LuaCall, LuaLogLine, LuaPlace, LuaTrace } from '../core/lua-trace.js';
export { RdbError, type RdbSummary } from '../core/rdb.js';
export { ReplyError, type Argument, type Reply } from '../core/resp.js';
export type { ServerName } from '../core/servers.js';
export type {
  Advice,
  ClientMode,
  HiddenScan,
  Conversion,
  Diagnostic,
  Inspection,
  InspectOptions,
  Item,
  KeyInfo,
  Size,
  Step,
} from '../core/types.js';

/** Colours for programs, and through TypeScript's service their types, completion and errors. */
import 'monaco-editor/languages/definitions/javascript/register';
import type { CommandDoc } from '../../core/engine-types.js';
import { registerTypes } from './monaco-types.js';

export const registerJavaScript = (commands: readonly CommandDoc[]): void => registerTypes(commands);

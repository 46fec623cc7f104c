/** Monaco with only the features that scripts need. monaco-javascript.ts adds those of programs. */
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import 'monaco-editor/features/clipboard/register';
import 'monaco-editor/features/codeEditor/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/comment/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/gotoError/register';
import 'monaco-editor/features/hover/register';
import 'monaco-editor/features/linesOperations/register';
import 'monaco-editor/features/placeholderText/register';
import 'monaco-editor/features/wordOperations/register';
// features/suggest/register leaves the list of suggestions out.
import 'monaco-editor/editor/contrib/suggest/browser/suggestController';

/** By language. */
export const otherWorkers = new Map<string, new () => Worker>();

self.MonacoEnvironment = { getWorker: (_, language) => new (otherWorkers.get(language) ?? EditorWorker)() };

export { editor, KeyCode, KeyMod, languages, MarkerSeverity, Range } from 'monaco-editor/editor';
export type { IMarkdownString, Position } from 'monaco-editor/editor';

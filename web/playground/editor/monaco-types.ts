/** kvlab.html leaves this file out: TypeScript's service is larger than all the rest of it. */
import {
  javascriptDefaults,
  ModuleKind,
  ScriptTarget,
} from 'monaco-editor/languages/features/typescript/register';
import type { CommandDoc } from '../../core/engine-types.js';
import api from '../../core/program/api.ts?raw';
import { otherWorkers } from './monaco.js';
import TypesWorker from './typescript-worker.js?worker';

/** TypeScript's ModuleDetectionKind.Force. */
const ALWAYS_A_MODULE = 3;

/** What the sandbox has besides the language's own. typescript-worker.ts says what `$program` is for. */
const GLOBALS = `
declare const $program: { run: Program };
declare const console: Record<'log' | 'info' | 'warn' | 'error', (...values: unknown[]) => void>;
declare const crypto: { randomUUID(): string };
declare const performance: { now(): number };
declare function setTimeout(callback: (value?: any) => unknown, milliseconds?: number): number;
declare function setInterval(callback: () => unknown, milliseconds?: number): number;
declare function setImmediate(callback: (value?: any) => unknown): number;
declare function queueMicrotask(callback: () => unknown): void;
declare function clearTimeout(timer?: number): void;
declare function clearInterval(timer?: number): void;
`;

function commandMethods(commands: readonly CommandDoc[], result: string): string {
  const methods = new Map<string, string>();
  for (const { name, group, syntax, summary, complexity } of commands) {
    const [family = ''] = name.toLowerCase().split(' ');
    if (group === 'directive' || ['multi', 'exec', 'quit'].includes(family) || methods.has(family)) continue;
    const comment = name.includes(' ')
      ? ''
      : `/** \`${syntax}\`\n\n${summary.replaceAll('*/', '* /')} ${complexity} */\n`;
    methods.set(family, `${comment}'${family}'(...args: Argument[]): ${result};`);
  }
  return [...methods.values()].join('\n');
}

export function registerTypes(commands: readonly CommandDoc[]): void {
  otherWorkers.set('javascript', TypesWorker);
  javascriptDefaults.setCompilerOptions({
    allowJs: true,
    allowNonTsExtensions: true,
    checkJs: true,
    strict: false,
    lib: ['es2023'],
    module: ModuleKind.ESNext,
    moduleDetection: ALWAYS_A_MODULE,
    target: ScriptTarget.ESNext,
  });
  javascriptDefaults.setDiagnosticsOptions({ noSemanticValidation: false, noSuggestionDiagnostics: true });
  // defineCommand adds methods of any name.
  const methods = `interface Redis { ${commandMethods(commands, 'Promise<Result>')} [script: string]: any }
    interface Chain { ${commandMethods(commands, 'this')} [script: string]: any }`;
  javascriptDefaults.addExtraLib(`${api.replace(/^export /gm, '')}${GLOBALS}${methods}`, 'kvlab.d.ts');
}

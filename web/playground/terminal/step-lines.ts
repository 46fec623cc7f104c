/** A Step as the terminal prints it. */
import help from '#words/page/help';
import words from '#words/page/terminal';
import type { CommandDoc } from '../../core/engine-types.js';
import { asksForHelp, helpText, type HelpWords } from '../../core/help.js';
import { commandSummary, replacementText } from '../../ui/command-text.js';
import type { Step } from '../../core/types.js';
import { conversionNote, effectNote, wasCancelled } from '../../ui/console-text.js';
import { diagnosticText } from '../../ui/diagnostic-text.js';
import { stepText } from '../../ui/directive-text.js';
import { formatCount } from '../../ui/language.js';
import { traceLines } from '../../ui/lua-text.js';
import { prose, span, unbroken, type Span } from './layout.js';

const MAX_ECHO_CHARACTERS = 2000;
/** Last command has the rest. */
const MAX_LUA_CALLS = 10;

/** The cost is written as a comment, so that a copy of the screen is a transcript that runs. */
export function echoLine(prompt: string, statement: string, step?: Step, namesNode = false): Span[] {
  const shown =
    statement.length > MAX_ECHO_CHARACTERS ? `${statement.slice(0, MAX_ECHO_CHARACTERS)}…` : statement;
  const [first = '', ...body] = shown.split('\n');
  const sizes = step?.sizes.map(({ symbol, value }) => `, ${symbol} = ${formatCount(value)}`) ?? [];
  const facts = [
    namesNode && step?.kind === 'command' ? step.node : '',
    step?.complexity && !step.error ? step.complexity + sizes.join('') : '',
  ].filter(Boolean);
  const cost = facts.length > 0 ? `  # ${facts.join(': ')}` : '';
  // After a heredoc's last line, or on a row of its own, it would read as a part of the heredoc.
  if (body.length > 0 && first.includes('<<'))
    return [
      span('prompt', prompt),
      span('plain', first),
      span('dim', cost),
      span('plain', `\n${body.join('\n')}`),
    ];
  return [span('prompt', prompt), span('plain', shown), unbroken('dim', cost)];
}

export const helpWords = (): HelpWords => ({
  ...help(),
  summary: commandSummary,
  replacement: replacementText,
});

function consoleAnswer({ argv }: Step, docs: readonly CommandDoc[], touch: boolean): Span {
  if (!asksForHelp(argv)) return prose('dim', words().nothingToQuit);
  const keys = argv.length === 1 && !touch ? [words().keys] : [];
  return prose('plain', [helpText(argv.slice(1), docs, helpWords()), ...keys].join('\n'));
}

/**
 * The reply and the remarks on it: a span for each, to be printed from the start of a line. After Ctrl+C, the terminal
 * has a line of its own to say that the run was cancelled.
 */
export function replyLines(
  step: Step,
  docs: readonly CommandDoc[],
  { afterCtrlC = false, touch = false } = {},
): Span[] {
  if (step.kind === 'console' && step.argv.length > 0) return [consoleAnswer(step, docs, touch)];
  const remarks = step.diagnostics.map((diagnostic) =>
    diagnostic.severity === 'error'
      ? prose('error', diagnosticText(diagnostic))
      : prose('warning', `${words().warning}: ${diagnosticText(diagnostic)}`),
  );
  return [
    // As comments, which keep a copy of the screen a transcript that runs.
    ...traceLines(step.lua, MAX_LUA_CALLS).map(({ kind, text }) =>
      span(kind === 'log' ? 'notice' : 'dim', `# ${text}`),
    ),
    // The text of a stalled step only repeats its remark.
    span(step.error ? 'error' : 'plain', step.kind === 'stalled' ? '' : stepText(step)),
    prose('dim', step.omittedLines > 0 ? words().omitted({ count: step.omittedLines }) : ''),
    prose('dim', step.recorded === null ? '' : words().recorded),
    span('dim', step.recorded ?? ''),
    ...remarks,
    ...step.conversions.map((conversion) => prose('notice', conversionNote(conversion))),
    prose('dim', afterCtrlC && wasCancelled(step) ? '' : effectNote(step)),
  ].filter(({ text }) => text !== '');
}

/** A Step as the terminal prints it. */
import type { CommandDoc } from '../../core/engine-types.js';
import { asksForHelp, helpText } from '../../core/help.js';
import type { Step } from '../../core/types.js';
import { conversionNote, effectNote } from '../../ui/console-text.js';
import { diagnosticText } from '../../ui/diagnostic-text.js';
import { formatCount } from '../../ui/language.js';
import { span, type Span } from './layout.js';
import { words } from './words.js';

const MAX_ECHO_CHARACTERS = 2000;

/** The cost is written as a comment, so that a copy of the screen is a transcript that runs. */
export function echoLine(prompt: string, statement: string, step?: Step): Span[] {
  const shown =
    statement.length > MAX_ECHO_CHARACTERS ? `${statement.slice(0, MAX_ECHO_CHARACTERS)}…` : statement;
  const [first = '', ...body] = shown.split('\n');
  const sizes = step?.sizes.map(({ symbol, value }) => `, ${symbol} = ${formatCount(value)}`) ?? [];
  return [
    span('prompt', prompt),
    span('plain', first),
    span('dim', step?.complexity && !step.error ? `  # ${step.complexity}${sizes.join('')}` : ''),
    ...body.map((line) => span('plain', `\n${line}`)),
  ];
}

function consoleAnswer({ argv }: Step, docs: readonly CommandDoc[]): Span {
  if (!asksForHelp(argv)) return span('dim', words().nothingToQuit);
  const keys = argv.length === 1 ? words().keys : [];
  return span('plain', [helpText(argv.slice(1), docs, words().help), ...keys].join('\n'));
}

/** The reply and the remarks on it: a span for each, to be printed from the start of a line. */
export function replyLines(step: Step, docs: readonly CommandDoc[]): Span[] {
  if (step.kind === 'console') return [consoleAnswer(step, docs)];
  const remarks = step.diagnostics.map((diagnostic) =>
    diagnostic.severity === 'error'
      ? span('error', diagnosticText(diagnostic))
      : span('warning', `${words().warning}: ${diagnosticText(diagnostic)}`),
  );
  return [
    span(step.error ? 'error' : 'plain', step.text),
    span('dim', step.omittedLines > 0 ? words().omitted(step.omittedLines) : ''),
    ...remarks,
    ...step.conversions.map((conversion) => span('notice', conversionNote(conversion))),
    span('dim', effectNote(step)),
  ].filter(({ text }) => text !== '');
}

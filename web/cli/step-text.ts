import type { Engine } from '../core/engine.js';
import { asksForHelp, helpText } from '../core/help.js';
import type { Step } from '../core/types.js';
import { conversionNote, effectNote, printable } from '../ui/console-text.js';
import { formatCount } from '../ui/language.js';
import { sizeText } from '../ui/size-text.js';

/** The engine leaves the answer to HELP to its host. */
export function withHelp(step: Step, engine: Engine): Step {
  if (step.kind !== 'console' || !asksForHelp(step.argv)) return step;
  return { ...step, text: helpText(step.argv.slice(1), engine.commands()) };
}

/** What is wrong with a step's line, for standard error. */
export function complaints({ kind, text, diagnostics }: Step): string[] {
  const remarks = diagnostics.map(
    (remark) => (remark.severity === 'warning' ? 'warning: ' : '') + remark.text,
  );
  const explained = diagnostics.some(({ severity }) => severity === 'error');
  return (kind === 'stalled' && !explained ? [...remarks, text] : remarks).map(printable);
}

/** What changed beside the reply. */
export function notes(step: Step): string[] {
  return [...step.conversions.map(conversionNote), effectNote(step)].filter(Boolean).map(printable);
}

/** The lines of `--explain`. */
export function explanation(step: Step): string[] {
  const sizes = step.sizes.map((size) => sizeText(size, step.keys[0]?.type));
  const cost = `${[step.complexity, ...sizes].join(', ')}; work: ${formatCount(step.work)}`;
  return [...(step.complexity ? [cost] : []), ...notes(step)].map((line) => `  # ${line}`);
}

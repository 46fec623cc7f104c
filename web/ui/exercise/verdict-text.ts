import words from '#words/ui/verdict';
import type { CheckResult, Failure } from '../../core/exercise.js';
import type { Expectation, Measure, Observation } from '../../core/expectation.js';
import { diagnosticText } from '../diagnostic-text.js';
import { formatCount } from '../language.js';
import { withLine } from '../program/failure-text.js';

const MAX_VALUE_LENGTH = 40;

function listed(values: readonly string[], count = values.length): string {
  const shown = values.map((value) => {
    const text = value.length > MAX_VALUE_LENGTH ? `${value.slice(0, MAX_VALUE_LENGTH)}…` : value;
    return `\`${text.replaceAll('`', "'") || '""'}\``;
  });
  return [...shown, ...(count > values.length ? ['…'] : [])].join(', ') || words().nothing;
}

function rangeText(least: number | null, most: number | null): string {
  const [low = '', high = ''] = [least, most].map((bound) => (bound === null ? '' : formatCount(bound)));
  if (least === most) return low;
  if (least === null) return words().atMost({ most: high });
  return most === null ? words().atLeast({ least: low }) : words().between({ least: low, most: high });
}

const firstLine = (input: string): string => input.split('\n', 1)[0] ?? '';

function mismatch(input: string | null, wanted: Expectation, observed: Observation): string {
  const subject = input === null ? words().yourReply : words().reply({ input: firstLine(input) });
  const got = `${subject} ${listed(observed.values, observed.count)}`;
  if (wanted.rule === 'is')
    return words().is({ got, wanted: wanted.choices.map((choice) => listed(choice)).join(words().or) });
  if ('values' in wanted) return words()[wanted.rule]({ got, wanted: listed(wanted.values) });

  const range = rangeText(wanted.least, wanted.most);
  if (wanted.rule === 'number') return words().is({ got, wanted: range });
  const measure: Measure = wanted.rule;
  const owner = input === null || measure === 'memory' ? '' : `\`${firstLine(input)}\`. `;
  return words().is({ got: `${owner}${words()[measure]}: ${formatCount(observed[measure])}`, wanted: range });
}

/** Why an answer failed. `Backticks` mark code, as in a hint: see `splitCode`. */
export function failureText(failure: Failure): string {
  switch (failure.reason) {
    case 'empty':
      return words().empty;
    case 'too-long':
    case 'too-many-commands':
      return words()[failure.reason]({ limit: formatCount(failure.limit) });
    case 'unreadable':
      return words().line({ line: failure.diagnostic.line, text: diagnosticText(failure.diagnostic) });
    case 'refused':
      return words().line({ line: failure.line, text: words().refused({ name: `\`${failure.name}\`` }) });
    case 'error':
      return words().line({ line: failure.line, text: failure.text });
    case 'stalled':
      return words().line({ line: failure.line, text: words().stalled });
    case 'program':
      return withLine(failure.failure);
    case 'check-error':
      return `${words().reply({ input: firstLine(failure.input) })} ${failure.text}`;
    case 'unexpected':
      return mismatch(failure.input, failure.expectation, failure.observed);
  }
}

/** What to show under a check's title; '' if it passed. */
export function checkText({ failure, diedAfter }: CheckResult): string {
  if (!failure) return '';
  return `${diedAfter === null ? '' : `${words().died({ line: diedAfter })} `}${failureText(failure)}`;
}

/** A hint, title or explanation in pieces, of which those at odd places are code. All of it is text, never HTML. */
export const splitCode = (text: string): string[] => text.split(/`([^`]+)`/);

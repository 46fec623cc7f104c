import type { CheckResult, Failure } from '../../core/exercise.js';
import type { Expectation, Measure, Observation } from '../../core/expectation.js';
import { RUSSIAN_DIAGNOSTICS } from '../diagnostic-text.js';
import { language, type Language } from '../language.js';

const ENGLISH = {
  empty: 'Write at least one command.',
  'too-long': (limit: string) => `An answer has at most ${limit} lines.`,
  'too-many-commands': (limit: string) => `The answer sends more than ${limit} commands.`,
  line: (line: number, text: string) => `Line ${line}: ${text}`,
  refused: (name: string) =>
    `${name} changes the conditions of the exercise. Solve it with ordinary commands.`,
  stalled: 'this command would wait for ever.',
  yourReply: 'Your last command answered',
  reply: (input: string) => `\`${input}\` answered`,
  nothing: 'nothing',
  or: ' or ',
  is: (got: string, wanted: string) => `${got}. Expected: ${wanted}.`,
  unordered: (got: string, wanted: string) => `${got}. Expected, in any order: ${wanted}.`,
  includes: (got: string, wanted: string) => `${got}. It must include ${wanted}.`,
  excludes: (got: string, wanted: string) => `${got}. It must not include ${wanted}.`,
  count: 'Values in the reply',
  work: 'Work, in entries and nodes handled',
  peak: 'Work of the costliest command, in entries and nodes',
  commands: 'Commands sent',
  memory: 'Bytes that all keys take',
  atMost: (most: string) => `at most ${most}`,
  atLeast: (least: string) => `at least ${least}`,
  between: (least: string, most: string) => `from ${least} to ${most}`,
  died: (line: number) => `Your client died after line ${line}.`,
};

const WORDS: Record<Language, typeof ENGLISH> = {
  en: ENGLISH,
  ru: {
    empty: 'Напишите хотя бы одну команду.',
    'too-long': (limit) => `В ответе может быть не больше ${limit} строк.`,
    'too-many-commands': (limit) => `Ответ отправляет больше ${limit} команд.`,
    line: (line, text) => `Строка ${line}: ${text}`,
    refused: (name) => `${name} меняет условия упражнения. Обойдитесь обычными командами.`,
    stalled: 'эта команда ждала бы вечно.',
    yourReply: 'Ваша последняя команда вернула',
    reply: (input) => `Команда \`${input}\` вернула`,
    nothing: 'пустой ответ',
    or: ' или ',
    is: (got, wanted) => `${got}. Ожидалось: ${wanted}.`,
    unordered: (got, wanted) => `${got}. Ожидалось, в любом порядке: ${wanted}.`,
    includes: (got, wanted) => `${got}. В ответе должно быть: ${wanted}.`,
    excludes: (got, wanted) => `${got}. В ответе не должно быть: ${wanted}.`,
    count: 'Значений в ответе',
    work: 'Работа, в обработанных элементах и узлах',
    peak: 'Работа самой дорогой команды, в элементах и узлах',
    commands: 'Отправлено команд',
    memory: 'Байт занимают все ключи',
    atMost: (most) => `не больше ${most}`,
    atLeast: (least) => `не меньше ${least}`,
    between: (least, most) => `от ${least} до ${most}`,
    died: (line) => `Ваш клиент упал после строки ${line}.`,
  },
};

const MAX_VALUE_LENGTH = 40;

function listed(values: readonly string[], code: Language, count = values.length): string {
  const shown = values.map((value) => {
    const text = value.length > MAX_VALUE_LENGTH ? `${value.slice(0, MAX_VALUE_LENGTH)}…` : value;
    return `\`${text.replaceAll('`', "'") || '""'}\``;
  });
  return [...shown, ...(count > values.length ? ['…'] : [])].join(', ') || WORDS[code].nothing;
}

function rangeText(least: number | null, most: number | null, code: Language): string {
  const [low = '', high = ''] = [least, most].map((bound) => bound?.toLocaleString(code));
  if (least === most) return low;
  if (least === null) return WORDS[code].atMost(high);
  return most === null ? WORDS[code].atLeast(low) : WORDS[code].between(low, high);
}

const firstLine = (input: string): string => input.split('\n', 1)[0] ?? '';

function mismatch(input: string | null, wanted: Expectation, observed: Observation, code: Language): string {
  const words = WORDS[code];
  const subject = input === null ? words.yourReply : words.reply(firstLine(input));
  const got = `${subject} ${listed(observed.values, code, observed.count)}`;
  if (wanted.rule === 'is')
    return words.is(got, wanted.choices.map((choice) => listed(choice, code)).join(words.or));
  if ('values' in wanted) return words[wanted.rule](got, listed(wanted.values, code));

  const range = rangeText(wanted.least, wanted.most, code);
  if (wanted.rule === 'number') return words.is(got, range);
  const measure: Measure = wanted.rule;
  const owner = input === null || measure === 'memory' ? '' : `\`${firstLine(input)}\`. `;
  return words.is(`${owner}${words[measure]}: ${observed[measure].toLocaleString(code)}`, range);
}

/** Why an answer failed. `Backticks` mark code, as in a hint: see `splitCode`. */
export function failureText(failure: Failure, code: Language = language()): string {
  const words = WORDS[code];
  switch (failure.reason) {
    case 'empty':
      return words.empty;
    case 'too-long':
    case 'too-many-commands':
      return words[failure.reason](failure.limit.toLocaleString(code));
    case 'unreadable': {
      const { line, id, subject, text } = failure.diagnostic;
      return words.line(line, (code === 'ru' && RUSSIAN_DIAGNOSTICS[id]?.(subject)) || text);
    }
    case 'refused':
      return words.line(failure.line, words.refused(`\`${failure.name}\``));
    case 'error':
      return words.line(failure.line, failure.text);
    case 'stalled':
      return words.line(failure.line, words.stalled);
    case 'check-error':
      return `${words.reply(firstLine(failure.input))} ${failure.text}`;
    case 'unexpected':
      return mismatch(failure.input, failure.expectation, failure.observed, code);
  }
}

/** What to show under a check's title; '' if it passed. */
export function checkText({ failure, diedAfter }: CheckResult, code: Language = language()): string {
  if (!failure) return '';
  return `${diedAfter === null ? '' : `${WORDS[code].died(diedAfter)} `}${failureText(failure, code)}`;
}

/** A hint, title or explanation in pieces, of which those at odd places are code. All of it is text, never HTML. */
export const splitCode = (text: string): string[] => text.split(/`([^`]+)`/);

/** Reads an `exercise` block: see docs/lessons.md. */
import { splitWords, withoutComment } from './assist/words.js';
import { readExpectations, type Expectation } from './expectation.js';
import { fillIn, readSections, refuse, type Section } from './sections.js';
import { readTranscript } from './transcript.js';

/** How an `:answer` line sends the reader's script. */
export interface AnswerCall {
  times: number;
  /** Its client dies part of the way: the check is made once for each place where that can happen. */
  interrupted: boolean;
  /** For the script's `$name`s. 'client' also says who sends it. */
  values: [name: string, value: string][];
}

export interface CheckLine {
  input: string;
  answer: AnswerCall | null;
  expectations: Expectation[];
}

export interface Check {
  /** What must be true, in the lesson's language. */
  title: string;
  lines: CheckLine[];
}

/** Plain data, so it can be sent to a worker. */
export interface Exercise {
  kind: 'exercise';
  setup: string;
  start: string;
  /** Text in which `backticks` mark code. */
  hint: string;
  solution: string;
  /** What an answer may use that is otherwise refused, such as ':advance' or 'CONFIG SET'. */
  allowed: string[];
  checks: Check[];
}

const SECTIONS = ['setup', 'start', 'hint', 'solution', 'allow', 'check'] as const;
const ANSWER = /^(?:([1-9]\d{0,3})\s+)?:answer(-interrupted)?(?:\s+(.*))?$/i;
const PLAIN_ANSWER: CheckLine = {
  input: ':answer',
  answer: { times: 1, interrupted: false, values: [] },
  expectations: [],
};

function readAnswerCall(input: string, line: number): AnswerCall | null {
  const match = ANSWER.exec(input.trim());
  if (!match) return null;
  const [, times = '1', interrupted, rest = ''] = match;
  const values = withoutComment(splitWords(rest)).map(({ text }): [string, string] => {
    const [, name, value = ''] = /^([a-z_]\w*)=(.*)$/is.exec(text) ?? [];
    if (!name) refuse(line, `:answer takes name=value, not "${text}"`);
    if (['i', 'now', 'now_ms'].includes(name)) refuse(line, `$${name} is the lab's own; choose another name`);
    return [name, value];
  });
  return { times: Number(times), interrupted: interrupted !== undefined, values };
}

function readCheck({ heading, body, line }: Section): Check {
  if (!heading) refuse(line, 'after [check], say what must be true');
  const lines = readTranscript(body).map((exchange) => ({
    input: exchange.input,
    answer: readAnswerCall(exchange.input, line + exchange.line),
    expectations: readExpectations(exchange.output, line + exchange.line),
  }));
  if (lines.every(({ expectations }) => expectations.length === 0))
    refuse(line, 'this check expects nothing: begin its commands with "> ", and put a reply under one');
  return { title: heading, lines: lines.some(({ answer }) => answer) ? lines : [PLAIN_ANSWER, ...lines] };
}

/** `text` is the inside of the block. Throws a SyntaxError that names the line, counting on from `fenceLine`. */
export function parseExercise(text: string, fenceLine = 0): Exercise {
  const [before, ...sections] = readSections(text, SECTIONS, fenceLine);
  if (before.body.trim()) refuse(fenceLine + 1, 'an exercise begins with a section, such as [start]');

  const textOf = (name: (typeof SECTIONS)[number]): string => {
    const [section, second] = sections.filter((each) => each.name === name);
    if (second) refuse(second.line, `an exercise has one [${name}]`);
    return section ? `${section.heading}\n${section.body}`.trim() : '';
  };
  const checks = sections.filter(({ name }) => name === 'check').map(readCheck);
  if (checks.length === 0) refuse(fenceLine, 'the exercise needs a [check]');
  return {
    kind: 'exercise',
    setup: textOf('setup'),
    start: textOf('start'),
    hint: textOf('hint').replace(/\s*\n\s*/g, ' '),
    solution: textOf('solution') || refuse(fenceLine, 'the exercise needs a [solution]'),
    allowed: textOf('allow')
      .split(/\s*[,\n]\s*/)
      .filter(Boolean),
    checks,
  };
}

export const valuesOf = ({ values }: AnswerCall, round: number): Map<string, string> =>
  new Map(values.map(([name, value]) => [name, value.replace(/\$i\b/g, String(round))]));

/** The `$name`s for which checks give values. */
export function variablesOf({ checks }: Exercise): string[] {
  const values = checks.flatMap(({ lines }) => lines).flatMap(({ answer }) => answer?.values ?? []);
  return [...new Set(values.map(([name]) => name))].filter((name) => name !== 'client');
}

/** The set-up and the first check up to its first sending of the answer, for the reader to watch in a fresh lab. */
export function trialScript({ setup, checks }: Exercise, answer: string): string {
  const lines = checks[0]?.lines ?? [];
  const place = lines.findIndex((line) => line.answer);
  const call = lines[place]?.answer;
  const before = lines.slice(0, place).map(({ input }) => input);
  // A client of the check may be left waiting, so the answer is not sent as that one.
  if (before.some((input) => /^:client\b/i.test(input))) before.push(':client main');
  return [setup, ...before, call ? fillIn(answer, valuesOf(call, 1)) : answer].filter(Boolean).join('\n');
}

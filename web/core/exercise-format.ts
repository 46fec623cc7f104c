/** Reads an `exercise` block: see docs/lessons.md. */
import type { Bindings } from './bindings.js';
import { readExpectations, type Expectation } from './expectation.js';
import { inputOf, type Part } from './outline.js';
import { isProgram } from './program/source.js';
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
  directive?: string;
  answer: AnswerCall | null;
  expectations: Expectation[];
}

export interface Check {
  /** What must be true, in the lesson's language. */
  title: string;
  lines: CheckLine[];
  /** In an exercise whose answer is JavaScript, it has this in place of lines. */
  program?: string;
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
const COUNT = /^[1-9]\d{0,3}$/;
const PLAIN_ANSWER: CheckLine = {
  input: ':answer',
  answer: { times: 1, interrupted: false, values: [] },
  expectations: [],
};

function readAnswerCall(body: string, { words, comment, end }: Part, line: number): AnswerCall | null {
  const texts = words.map(({ text }) => text);
  const count = COUNT.test(texts[0] ?? '') ? texts.shift() : undefined;
  const call = texts.shift()?.toLowerCase();
  if (call !== ':answer' && call !== ':answer-interrupted') return null;
  // The words end early at a faulty quote.
  const unsplit = body.slice(words.at(-1)?.end, comment?.start ?? end).trim();
  if (unsplit) refuse(line, `:answer takes name=value, not "${unsplit}"`);
  const values = texts.map((text): [string, string] => {
    const [, name, value = ''] = /^([a-z_]\w*)=(.*)$/is.exec(text) ?? [];
    if (!name) refuse(line, `:answer takes name=value, not "${text}"`);
    if (['i', 'now', 'now_ms'].includes(name)) refuse(line, `$${name} is the lab's own; choose another name`);
    return [name, value];
  });
  return { times: Number(count ?? 1), interrupted: call !== ':answer', values };
}

function readCheck(bindings: Bindings, { heading, body, line }: Section): Check {
  if (!heading) refuse(line, 'after [check], say what must be true');
  if (isProgram(body)) return { title: heading, lines: [], program: body };
  const lines = readTranscript(bindings, body).map(({ part, output }) => ({
    input: inputOf(body, part),
    directive: part.directive,
    answer: readAnswerCall(body, part, line + part.line),
    expectations: readExpectations(bindings, output, line + part.line),
  }));
  if (lines.every(({ expectations }) => expectations.length === 0))
    refuse(line, 'this check expects nothing: begin its commands with "> ", and put a reply under one');
  return { title: heading, lines: lines.some(({ answer }) => answer) ? lines : [PLAIN_ANSWER, ...lines] };
}

/** `text` is the inside of the block. Throws a SyntaxError that names the line, counting on from `fenceLine`. */
export function parseExercise(bindings: Bindings, text: string, fenceLine = 0): Exercise {
  const [before, ...sections] = readSections(text, SECTIONS, fenceLine);
  if (before.body.trim()) refuse(fenceLine + 1, 'an exercise begins with a section, such as [start]');

  const textOf = (name: (typeof SECTIONS)[number]): string => {
    const [section, second] = sections.filter((each) => each.name === name);
    if (second) refuse(second.line, `an exercise has one [${name}]`);
    return section ? `${section.heading}\n${section.body}`.trim() : '';
  };
  const checks = sections
    .filter(({ name }) => name === 'check')
    .map((section) => readCheck(bindings, section));
  if (checks.length === 0) refuse(fenceLine, 'the exercise needs a [check]');
  if (new Set(checks.map(({ program }) => program === undefined)).size > 1)
    refuse(fenceLine, 'either all of its checks are programs, or none');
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

export const asksForCode = ({ checks }: Exercise): boolean => checks[0]?.program !== undefined;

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
  const earlier = lines.slice(0, place);
  const before = earlier.map(({ input }) => input);
  // A client of the check may be left waiting, so the answer is not sent as that one.
  if (earlier.some(({ directive }) => directive === ':client')) before.push(':client main');
  return [setup, ...before, call ? fillIn(answer, valuesOf(call, 1)) : answer].filter(Boolean).join('\n');
}

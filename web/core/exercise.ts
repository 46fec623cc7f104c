/** Judges an answer to an exercise by what it does in scratch labs: see docs/lessons.md. */
import type { Engine, ScriptRun } from './engine.js';
import { valuesOf, type Check, type CheckLine, type Exercise } from './exercise-format.js';
import { expectsError, holds, type Expectation, type Observation } from './expectation.js';
import { outlineLines } from './outline.js';
import type { ProgramFailure } from './program/result.js';
import type { Story } from './program/story.js';
import { replyValues, valuesIn } from './reply-values.js';
import { fillIn } from './sections.js';
import type { Diagnostic, Step } from './types.js';

export { parseExercise, trialScript, type Exercise } from './exercise-format.js';

/** A `line` is one of the answer. An `input` is a line of the check; null stands for the answer itself. */
export type Failure =
  | { reason: 'empty' }
  | { reason: 'too-long' | 'too-many-commands'; limit: number }
  | { reason: 'unreadable'; diagnostic: Diagnostic }
  | { reason: 'refused'; line: number; name: string }
  | { reason: 'error'; line: number; text: string }
  | { reason: 'stalled'; line: number }
  | { reason: 'program'; failure: ProgramFailure; story: Story | null }
  | { reason: 'check-error'; input: string; text: string }
  | { reason: 'unexpected'; input: string | null; expectation: Expectation; observed: Observation };

export interface CheckResult {
  title: string;
  failure: Failure | null;
  /** For a failure of `:answer-interrupted`: the last line that the client sent before it died. */
  diedAfter: number | null;
  /** The check's lines that had been sent when it failed. */
  story: string[];
}

export interface Verdict {
  passed: boolean;
  /** Why the answer was not judged at all. Then there are no `checks`. */
  refusal: Failure | null;
  checks: CheckResult[];
}

const MAX_ANSWER_LINES = 100;
/** For one line of a check, or one run of the answer. */
const MAX_COMMANDS = 200_000;
const MAX_SHOWN_VALUES = 20;
const ANSWERING_CLIENT = 'you';
/** They change the conditions of the exercise, instead of meeting them. So does any directive but the harmless. */
const RESTRICTED_COMMAND = /^(DEBUG|CONFIG SET|FLUSHALL|FLUSHDB)\b/;
/** The remarks on a line that cannot be sent, or would not be sent as it looks. A server's own errors speak for themselves. */
const UNREADABLE = /^(unclosed-|text-after-quote|bad-|directive-arguments|unknown-directive|curly-quotes)/;
const HARMLESS_DIRECTIVES = [':repeat', ':bigkeys', ':memkeys'];

/** One script sent for a line of a check. It may be left waiting while later lines run. */
interface SentScript {
  run: ScriptRun;
  steps: Step[];
  waiting: boolean;
}

class Failed extends Error {
  constructor(readonly failure: Failure) {
    super(failure.reason);
  }
}

function restrictedName({ result, command }: Step): string | undefined {
  const directive = result?.directive;
  if (directive && !HARMLESS_DIRECTIVES.includes(directive)) return directive;
  return RESTRICTED_COMMAND.exec(command ?? '')?.[0];
}

/** A report, such as that of `:crash` or INFO, is prose: it is read by lines, as its author's copy of it is. */
function stepValues({ bindings }: Engine, { reply, text }: Step): string[] {
  const isReport = reply === undefined || (typeof reply === 'string' && text.includes('\n'));
  return isReport ? replyValues(bindings, text) : valuesIn(reply);
}

/** The replies to a script's last line, which has several if it begins with a count. */
export function lastValues(engine: Engine, steps: readonly Step[]): string[] {
  const replies = steps.filter(({ text, kind }) => text && kind !== 'console');
  const last = replies.reduce((line, step) => Math.max(line, step.line), 0);
  return replies.filter(({ line }) => line === last).flatMap((step) => stepValues(engine, step));
}

const commandsIn = ({ kind, result }: Step): number =>
  result?.directive === ':repeat' ? result.ran : Number(kind === 'command');

/** Without a `:repeat`'s English summary around it. */
const errorText = ({ result, text }: Step): string =>
  result?.directive === ':repeat' ? result.replyText : text;

/** One check, made once in a lab of its own. */
class Trial {
  readonly story: string[] = [];
  /** Set if the answer was cut short. */
  diedAfter: number | null = null;
  #unjudged: { line: CheckLine; scripts: SentScript[] }[] = [];
  #client = 'main';

  constructor(
    private readonly engine: Engine,
    private readonly exercise: Exercise,
    private readonly answer: string,
    /** How many statements an interrupted answer gets. */
    private readonly statementLimit: number,
  ) {}

  /** Throws Failed. */
  make(check: Check): void {
    const fault = this.engine
      .start(this.exercise.setup, { maxLines: 1 })
      .resume()
      .steps.find(({ error }) => error);
    if (fault)
      throw new Failed({ reason: 'check-error', input: fault.argv.join(' '), text: errorText(fault) });

    for (const line of check.lines) {
      this.story.push(line.input);
      this.#unjudged.push({ line, scripts: this.#sendLine(line) });
      for (const sent of this.#unjudged.flatMap(({ scripts }) => scripts))
        if (sent.waiting) this.#resume(sent);
      const entries = this.#unjudged;
      this.#unjudged = entries.filter(({ scripts }) => scripts.some(({ waiting }) => waiting));
      for (const entry of entries)
        if (!this.#unjudged.includes(entry)) this.#judge(entry.line, entry.scripts);
    }
    for (const { line, scripts } of this.#unjudged) this.#judge(line, scripts);
  }

  #sendLine({ input, answer: call }: CheckLine): SentScript[] {
    if (!call) {
      const sent = this.#start(input, this.#client);
      this.#client = this.#resume(sent).client;
      return [sent];
    }
    return Array.from({ length: call.times }, (_, round) => {
      const values = valuesOf(call, round + 1);
      const client = values.get('client') ?? ANSWERING_CLIENT;
      const sent = this.#start(fillIn(this.answer, values), client);
      const { state } = this.#resume(sent, call.interrupted ? this.statementLimit : Infinity);
      if (state === 'running') {
        this.diedAfter = sent.steps.at(-1)?.line ?? 0;
        sent.run.cancel();
      }
      if (call.interrupted) this.engine.start(`:disconnect ${client}`).resume();
      return sent;
    });
  }

  #start(script: string, client: string): SentScript {
    return { run: this.engine.start(script, { client, interactive: true }), steps: [], waiting: false };
  }

  #resume(sent: SentScript, statements = Infinity): { state: string; client: string } {
    const progress = sent.run.resume({ commands: MAX_COMMANDS, statements });
    sent.steps = sent.steps.concat(progress.steps);
    sent.waiting = progress.state === 'waiting';
    if (progress.state === 'running' && (statements === Infinity || progress.repeat))
      throw new Failed({ reason: 'too-many-commands', limit: MAX_COMMANDS });
    return progress;
  }

  #judge({ input, answer, expectations }: CheckLine, scripts: SentScript[]): void {
    const steps = scripts.flatMap((sent) => sent.steps);
    if (answer) this.#refuseRestricted(steps);
    const fault = steps.find(({ error, kind }) => error || kind === 'stalled');
    if (fault && !expectations.some(expectsError)) {
      const [{ line, kind }, text] = [fault, errorText(fault)];
      if (!answer) throw new Failed({ reason: 'check-error', input, text });
      throw new Failed(kind === 'stalled' ? { reason: 'stalled', line } : { reason: 'error', line, text });
    }

    const values = scripts.flatMap((sent) =>
      sent.waiting ? ['(waiting)'] : lastValues(this.engine, sent.steps),
    );
    const observed: Observation = {
      values,
      count: values.length,
      work: steps.reduce((sum, { work }) => sum + work, 0),
      peak: steps.reduce((most, { peakWork }) => Math.max(most, peakWork), 0),
      commands: steps.reduce((sum, step) => sum + commandsIn(step), 0),
      memory: this.engine.keys({ limit: 0 }).bytes,
    };
    const expectation = expectations.find((each) => !holds(each, observed));
    if (!expectation) return;
    observed.values = values.slice(0, MAX_SHOWN_VALUES);
    throw new Failed({ reason: 'unexpected', input: answer ? null : input, expectation, observed });
  }

  #refuseRestricted(steps: readonly Step[]): void {
    const allowed = this.exercise.allowed.map((name) => name.toLowerCase());
    for (const step of steps) {
      const name = restrictedName(step);
      if (name && !allowed.includes(name.toLowerCase()))
        throw new Failed({ reason: 'refused', line: step.line, name });
    }
  }
}

export function withEngine<Result>(createEngine: () => Engine, use: (engine: Engine) => Result): Result {
  const engine = createEngine();
  try {
    return use(engine);
  } finally {
    engine.close();
  }
}

function makeCheck(
  createEngine: () => Engine,
  exercise: Exercise,
  answer: string,
  check: Check,
): CheckResult {
  for (let statementLimit = 1; ; statementLimit++) {
    const result = withEngine(createEngine, (engine): CheckResult | null => {
      const trial = new Trial(engine, exercise, answer, statementLimit);
      try {
        trial.make(check);
      } catch (error) {
        if (!(error instanceof Failed)) throw error;
        return { title: check.title, failure: error.failure, diedAfter: trial.diedAfter, story: trial.story };
      }
      return trial.diedAfter === null
        ? { title: check.title, failure: null, diedAfter: null, story: [] }
        : null;
    });
    if (result) return result;
  }
}

function refusalOf(engine: Engine, answer: string): Failure | null {
  const lines = outlineLines(engine.bindings, answer).filter(
    ({ text, isComment }) => text.trim() && !isComment,
  );
  if (lines.length === 0) return { reason: 'empty' };
  if (lines.length > MAX_ANSWER_LINES) return { reason: 'too-long', limit: MAX_ANSWER_LINES };
  const diagnostic = engine.lint(answer).find(({ id }) => UNREADABLE.test(id));
  return diagnostic ? { reason: 'unreadable', diagnostic } : null;
}

/** `createEngine` gives a fresh lab with a manual clock; each is closed after use. */
export function checkExercise(createEngine: () => Engine, exercise: Exercise, answer: string): Verdict {
  const unfit = withEngine(createEngine, (engine) => refusalOf(engine, answer));
  const checks = unfit
    ? []
    : exercise.checks.map((check) => makeCheck(createEngine, exercise, answer, check));
  const refusal = unfit ?? checks.find(({ failure }) => failure?.reason === 'refused')?.failure ?? null;
  if (refusal) return { passed: false, refusal, checks: [] };
  return { passed: checks.every(({ failure }) => !failure), refusal, checks };
}

/** The passwords in a script's text, which the engine finds. wasm/script.cpp is the other half. */
import type { Bindings } from './bindings.js';
import { isProgram } from './program/source.js';
import { toBytes } from './text.js';

interface NativeSecrets {
  findSecrets(script: Uint8Array): string;
}

/** One place where a password stands. A password that stands in several has one for each, with the same value. */
export interface Secret {
  /** `script.slice(start, end)` is the password as it is spelled there, without its quotes. */
  start: number;
  end: number;
  /** From 1. */
  line: number;
  value: string;
  /** What gave it away, such as 'AUTH' or 'CONFIG SET requirepass'. It holds no part of the password. */
  name: string;
  /** It is a password's SHA-256, as in an ACL rule. */
  isHash: boolean;
  /** In raw RESP, the digits of the length of the value that holds it. */
  respLength?: { start: number; end: number };
}

const HASH_DIGITS = 64;

const LITERAL = String.raw`(?:'[^'\n]*'|"[^"\n]*"|\x60[^\x60\n]*\x60)`;
/** A method's call or a list, from the character before it to the one after its last plain argument. */
const CALL = new RegExp(
  String.raw`(?:\.(?!call\b)\w+\(|[([])\s*(?:(?:${LITERAL}|[\w.]+)\s*,\s*)*${LITERAL}[^]`,
  'g',
);
const CALL_PART = new RegExp(String.raw`${LITERAL}|[\s,(]`, 'g');

/** Rewrites `redis.auth('x')`, `['AUTH', 'x']` and `password: 'x'` as commands on lines of their own. Nothing moves. */
function withCallsAsCommands(program: string): string {
  const asWords = (call: string): string =>
    call.replace(CALL_PART, (part) => (part.length === 1 ? ' ' : part.replace(/^`|`$/g, '"')));
  return (
    program
      .replace(/\bpassword:(?=\s*['"`])/g, '   .auth(')
      .replace(CALL, (call) => `\n${asWords(call.slice(1, -1))}\n`)
      // An indented line would go on with the command above it.
      .replace(/\n[ \t]+/g, (indent) => '\n'.repeat(indent.length))
  );
}

/** In the script's order, and none overlaps another. */
export function findSecrets(bindings: Bindings, script: string): Secret[] {
  const find = (text: string): Secret[] => {
    // Stand-ins for raw bytes could join into one character, and shift every span after them.
    const bytes = toBytes(text.replace(/\p{Cs}/gu, '\ufffd'));
    return JSON.parse((bindings as Bindings & NativeSecrets).findSecrets(bytes)) as Secret[];
  };
  if (!isProgram(script)) return find(script);
  let [line, counted] = [1, 0];
  return find(withCallsAsCommands(script)).map((secret) => {
    for (; counted < secret.start; counted++) if (script[counted] === '\n') line++;
    return { ...secret, line };
  });
}

/**
 * Puts a stand-in, such as `password-1`, in the place of each of `secrets`, which `findSecrets` gave for this script.
 * The same value gets the same stand-in, so the script still logs in. For that to hold across several scripts, pass
 * them all one `standIns`, which is filled by value.
 */
export function replaceSecrets(
  script: string,
  secrets: readonly Secret[],
  standIns = new Map<string, string>(),
): string {
  const taken = new Set([...standIns.values(), ...(script.match(/password-\d+/g) ?? [])]);
  let number = standIns.size;
  function standInFor({ value, isHash }: Secret): string {
    let standIn = standIns.get(value);
    if (standIn !== undefined) return standIn;
    do standIn = isHash ? String(++number).padStart(HASH_DIGITS, '0') : `password-${++number}`;
    while (taken.has(standIn));
    standIns.set(value, standIn);
    return standIn;
  }

  const edits: { start: number; end: number; text: string }[] = [];
  const lengths = new Map<number, (typeof edits)[number]>();
  for (const secret of secrets) {
    const { start, end, respLength } = secret;
    const text = standInFor(secret);
    edits.push({ start, end, text });
    if (!respLength) continue;
    const length = lengths.get(respLength.start)?.text ?? script.slice(respLength.start, respLength.end);
    const growth = text.length - toBytes(script.slice(start, end)).length;
    lengths.set(respLength.start, { ...respLength, text: String(Number(length) + growth) });
  }

  let [result, done] = ['', 0];
  for (const { start, end, text } of [...edits, ...lengths.values()].sort((a, b) => a.start - b.start)) {
    result += script.slice(done, start) + text;
    done = end;
  }
  return result + script.slice(done);
}

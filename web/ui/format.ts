import units from '#words/ui/units';
import { formatCount, language } from './language.js';

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

const tenths = (value: number): string => value.toLocaleString(language(), { maximumFractionDigits: 1 });

/** Exact below 10,000, so that small values can be compared with MEMORY USAGE. */
export function formatBytes(bytes: number): string {
  const power = bytes < 10_000 ? 0 : Math.min(Math.floor(Math.log2(bytes) / 10), 3);
  return `${tenths(bytes / 1024 ** power)} ${units().bytes[power]}`;
}

/** The two largest units, rounded down: '250 ms', '4.5 s', '4 min 59 s', '2 h', '3 d 4 h'. */
export function formatDuration(milliseconds: number): string {
  const { ms, s, min, h, d } = units();
  const pair = (major: number, majorName: string, minor: number, minorName: string): string => {
    const head = `${formatCount(Math.floor(milliseconds / major))} ${majorName}`;
    const rest = Math.floor((milliseconds % major) / minor);
    return rest > 0 ? `${head} ${rest} ${minorName}` : head;
  };
  if (milliseconds >= DAY) return pair(DAY, d, HOUR, h);
  if (milliseconds >= HOUR) return pair(HOUR, h, MINUTE, min);
  if (milliseconds >= MINUTE) return pair(MINUTE, min, SECOND, s);
  if (milliseconds >= 10 * SECOND) return `${Math.floor(milliseconds / SECOND)} ${s}`;
  if (milliseconds >= SECOND) return `${tenths(Math.floor(milliseconds / 100) / 10)} ${s}`;
  return `${Math.floor(milliseconds)} ${ms}`;
}

/** Time since the clock's start: '00:01:30', or '2 d 00:01:30'. */
export function formatClock(milliseconds: number): string {
  const time = new Date(milliseconds % DAY).toISOString().slice(11, 19);
  const days = Math.floor(milliseconds / DAY);
  return days > 0 ? `${formatCount(days)} ${units().d} ${time}` : time;
}

/** What follows the clock's seconds, such as '.250'; '' on a whole second. */
export const clockFraction = (milliseconds: number): string =>
  milliseconds % 1000 ? `.${String(milliseconds % 1000).padStart(3, '0')}` : '';

export const exactClock = (milliseconds: number): string =>
  formatClock(milliseconds) + clockFraction(milliseconds);

/** Two digits: an estimate has no more. */
export function formatMicros(micros: number): string {
  const rounded = Number(micros.toPrecision(2));
  const power = rounded < 1e3 ? 0 : rounded < 1e6 ? 1 : 2;
  const number = (rounded / 1000 ** power).toLocaleString(language(), { maximumSignificantDigits: 2 });
  return `${number}\u00a0${units().micros[power]}`;
}

export const signedDuration = (milliseconds: number): string =>
  `${milliseconds < 0 ? '−' : '+'}${formatDuration(Math.abs(milliseconds))}`;

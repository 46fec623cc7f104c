// Each file in groups/ is named after a group of commands, and its default export says how to exercise them:
//
//   keys      the names to work on; the first pool that a key placeholder draws from
//   words     { placeholder or 'COMMAND placeholder': pool }, beside those of words.js
//   config    (random) => { parameter: value }, set at the start of an episode: thresholds low enough to be met
//   setup     (random) => commands that start an episode
//   mixIn     names of other groups' commands to send as well
//   weights   { COMMAND: how many times as often }
//   generate  { COMMAND: (generator) => argv }, where the syntax does not say enough; see Generator
//   accept    (argv) => false for a command whose outcome depends on the clock, or that would hurt the server
//   unobservable  (argv) => true for a command whose keyspace events come in an order that is left to chance
//   compare   { COMMAND: a way from compare.js }, where a reply is not bound to be the same
//   after     { COMMAND: (argv) => commands } that make the states equal again after a random change
//   read      { type: (key) => commands that show a whole value }
//   skip      { COMMAND: why it is tested elsewhere }
import { readdirSync } from 'node:fs';

const folder = new URL('groups/', import.meta.url);

export const groups = Object.fromEntries(
  await Promise.all(
    readdirSync(folder).map(async (file) => [
      file.replace(/\.js$/, ''),
      (await import(new URL(file, folder).href)).default,
    ]),
  ),
);

/** One field of all groups, joined. */
export const joined = (field) => Object.assign({}, ...Object.values(groups).map((group) => group[field]));

import { docFor, subcommands } from './assist/index.js';
import type { CommandDoc } from './engine-types.js';
import { toWord } from './text.js';

export interface HelpWords {
  /** The lines that come before the list of groups. */
  overview: readonly string[];
  groups: string;
  complexity: string;
  group: string;
  replacedBy: (replacement: string) => string;
  unknown: (topic: string) => string;
  summary: (doc: CommandDoc) => string;
}

const ENGLISH: HelpWords = {
  overview: [
    'Type a Redis command, such as SET greeting hello.',
    '  HELP hset        one command: its syntax and complexity',
    '  HELP @hash       the commands of a group',
    '  HELP @directive  lines for the lab itself, such as :advance 90s',
    '  CLEAR            clears the screen',
  ],
  groups: 'Groups',
  complexity: 'Complexity',
  group: 'Group',
  replacedBy: (replacement) => `Deprecated: use ${replacement}.`,
  unknown: (topic) => `There is no help on ${topic}. HELP lists the groups of commands.`,
  summary: (doc) => doc.summary,
};

const INDENT = '  ';
const GROUPS_A_LINE = 6;

/** Whether a Step of the kind 'console' asks for help. */
export const asksForHelp = (argv: readonly string[]): boolean => /^(help|\?)$/i.test(argv[0] ?? '');

function overview(docs: readonly CommandDoc[], words: HelpWords): string[] {
  const groups = [...new Set(docs.map(({ group }) => `@${group}`))].sort();
  const lines = [...words.overview, `${words.groups}:`];
  while (groups.length > 0) lines.push(INDENT + groups.splice(0, GROUPS_A_LINE).join(' '));
  return lines;
}

function details(doc: CommandDoc, words: HelpWords): string[] {
  const facts = [
    words.summary(doc),
    doc.replacedBy && words.replacedBy(doc.replacedBy),
    doc.complexity && `${words.complexity}: ${doc.complexity}`,
    `${words.group}: @${doc.group}`,
  ];
  return [doc.syntax, ...facts.filter(Boolean).map((fact) => INDENT + fact)];
}

function list(docs: readonly CommandDoc[], words: HelpWords): string[] {
  return docs
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((doc) => [doc.syntax, `${INDENT}${words.summary(doc)} ${doc.complexity}`.trimEnd()]);
}

function helpLines(topic: readonly string[], docs: readonly CommandDoc[], words: HelpWords): string[] {
  const [name] = topic;
  if (name === undefined) return overview(docs, words);
  const family = subcommands(name, docs);
  const doc = docFor(topic, docs) ?? docFor([`:${name}`], docs);
  if (doc && (family.length === 0 || family.includes(doc))) return details(doc, words);

  // redis-cli spells it @sorted_set.
  const group = name.toLowerCase().replace(/^@/, '').replaceAll('_', '-');
  const members = family.length > 0 ? family : docs.filter((member) => member.group === group);
  return members.length > 0 ? list(members, words) : [words.unknown(topic.map(toWord).join(' '))];
}

/** The answer to HELP followed by the words of `topic`, without a last newline. */
export function helpText(topic: readonly string[], docs: readonly CommandDoc[], words = ENGLISH): string {
  return helpLines(topic, docs, words).join('\n');
}

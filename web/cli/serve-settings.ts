/** The settings that `kvlab serve` takes as redis-server does: a configuration file, and `--name value…`. */
import { readFileSync } from 'node:fs';
import { cannotRead } from './read-scripts.js';
import { UsageError } from './usage-error.js';

/** A setting's name in lower case, and its values. */
export interface Setting {
  name: string;
  values: string[];
  /** Where it was given, for a message. */
  origin: string;
}

/** They are about a real server's process and files. A stock redis.conf has them all. */
const PASSED_OVER =
  /^(daemonize|supervised|pidfile|logfile|syslog-.*|tcp-backlog|always-show-logo|set-proc-title|io-threads.*|disable-thp|rdbchecksum|dir|dbfilename|appendfilename|appenddirname|cluster-config-file|enable-(debug-command|protected-configs|module-command))$/;
const WORD = /"((?:\\.|[^"\\])*)"|'([^']*)'|\S+/g;

function settingsInFile(path: string): Setting[] {
  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path));
  } catch (error) {
    throw cannotRead(path, error instanceof TypeError ? new Error('it is not UTF-8 text') : error);
  }
  return text.split(/\r\n?|\n/).flatMap((line, index) => {
    const [name, ...values] = Array.from(
      line.matchAll(WORD),
      ([word, quoted, literal]) => quoted?.replace(/\\(["\\])/g, '$1') ?? literal ?? word,
    );
    return !name || name.startsWith('#')
      ? []
      : { name: name.toLowerCase(), values, origin: `${path}:${index + 1}` };
  });
}

/** `words` are what the parser of the command line has not taken. */
export function readSettings(words: readonly string[]): Setting[] {
  const hasFile = words.length > 0 && !words[0]!.startsWith('-');
  const given: Setting[] = [];
  for (const word of words.slice(hasFile ? 1 : 0)) {
    const [, name, value] = /^--([^=]+)(?:=(.*))?$/s.exec(word) ?? [];
    if (name)
      given.push({
        name: name.toLowerCase(),
        values: value === undefined ? [] : [value],
        origin: `--${name}`,
      });
    else if (given.length > 0) given.at(-1)!.values.push(word);
    else throw new UsageError(`${JSON.stringify(word)} is no setting. Give one as in --maxmemory 100mb`);
  }
  return [...(hasFile ? settingsInFile(words[0]!) : []), ...given];
}

/** What the settings say of the lab's own flags. */
export interface SettingFlags {
  port?: number;
  host?: string;
  databases?: number;
  cluster?: number;
}

export interface SetupCommand {
  words: string[];
  origin: string;
}

function wholeNumber({ values, origin }: Setting, least: number, most: number): number {
  const number = /^\d+$/.test(values.join(' ')) ? Number(values[0]) : -1;
  if (number >= least && number <= most) return number;
  throw new UsageError(`${origin}: it must be a whole number from ${least} to ${most}`);
}

export function interpretSettings(
  settings: readonly Setting[],
  mostDatabases: number,
): { flags: SettingFlags; commands: SetupCommand[]; passedOver: string[] } {
  const flags: SettingFlags = {};
  const commands: SetupCommand[] = [];
  const passedOver: string[] = [];
  let savePoints = '';
  for (const setting of settings) {
    const { name, values, origin } = setting;
    const text = values.join(' ');
    if (name === 'port') flags.port = wholeNumber(setting, 0, 65_535);
    else if (name === 'databases') flags.databases = wholeNumber(setting, 1, mostDatabases);
    else if (name === 'bind') flags.host = values[0]?.replace(/^-/, '').replace(/^\*$/, '0.0.0.0') ?? '';
    else if (name === 'cluster-enabled' && /^(yes|no)$/i.test(text))
      flags.cluster = /yes/i.test(text) ? 1 : undefined;
    else if (name === 'user') commands.push({ words: ['ACL', 'SETUSER', ...values], origin });
    else if (PASSED_OVER.test(name)) passedOver.push(name);
    else {
      // Each `save` adds to those before it.
      if (name === 'save') savePoints = text === '' ? '' : `${savePoints} ${text}`.trim();
      commands.push({ words: ['CONFIG', 'SET', name, name === 'save' ? savePoints : text], origin });
    }
  }
  return { flags, commands, passedOver };
}

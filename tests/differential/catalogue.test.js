// COMMAND, and with it every spec, against the real server's.
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { otherServer } from '../../scripts/lib/toolchain.js';
import { connectToEngine, connectToReference } from '../support/clients.js';
import { createEngine } from '../support/engine.js';
import { startReference } from '../support/reference.js';
import { pairs, plain, show } from '../support/resp.js';

const engine = createEngine();
const ours = connectToEngine(engine);
let reference, real;

beforeAll(async () => {
  reference = await startReference();
  real = await connectToReference(reference);
});

afterAll(async () => {
  real.close();
  engine.close();
  await reference.stop();
});

const ask = async (client, ...command) => plain(await client.call(...command));
// Redis parses DEBUG's subcommands by hand, and so lists none.
const ourNames = async () =>
  (await ask(ours, 'COMMAND', 'LIST')).filter((name) => !name.startsWith('debug|'));

test('every command of Redis is either here or says that it is left out', async () => {
  const implemented = new Set(await ourNames());
  const all = await ask(real, 'COMMAND', 'LIST');
  expect([...implemented].filter((name) => !all.includes(name))).toEqual([]);
  const unaccounted = [];
  for (const name of all.filter((each) => !implemented.has(each))) {
    const reply = await ask(ours, ...name.split('|'));
    if (!reply.endsWith('is a Redis command that kvlab does not implement')) unaccounted.push(name);
  }
  expect(unaccounted).toEqual([]);
});

test('no command that is implemented is still listed in engine/commands/left_out.hpp', async () => {
  const source = readFileSync(new URL('../../engine/commands/left_out.hpp', import.meta.url), 'utf8');
  const listed = [...source.matchAll(/"([A-Z][A-Z_ -]+)"/g)].map(([, name]) => name);
  expect(listed).toContain('PSYNC');
  const implemented = await ask(ours, 'COMMAND', 'LIST');
  expect(listed.filter((name) => implemented.includes(name.toLowerCase().replace(' ', '|')))).toEqual([]);
});

describe.each([2, 3])('in RESP%i', (protocol) => {
  test('COMMAND INFO is what Redis says', async () => {
    // Keys that come after a keyword are given as "unknown", which sends a client to GETKEYS.
    const specOf = ({ value }) => {
      const fields = value.slice(value[0].value === 'notes' ? 2 : 0);
      return plain(fields[3])[1] === 'index' ? [fields.map(show).join(' ')] : [];
    };
    async function describeAll(client, names) {
      await client.call('HELLO', protocol);
      const { value } = await client.call('COMMAND', 'INFO', ...names);
      return value.map(({ value: fields }) => ({
        head: fields.slice(0, 7).map(show).join(' '),
        tips: fields[7].value.map(show).sort(),
        keySpecs: fields[8].value.flatMap(specOf),
        subcommandsType: fields[0].value === 'debug' || fields[9].type,
      }));
    }
    const names = await ourNames();
    expect(await describeAll(ours, names)).toEqual(await describeAll(real, names));
  });
});

test('COMMAND DOCS has the groups of Redis, and deprecates the same commands', async () => {
  const names = await ourNames();
  async function facts(client) {
    const docs = Object.entries(pairs(await ask(client, 'COMMAND', 'DOCS', ...names)));
    return docs.map(([name, doc]) => `${name} ${pairs(doc).group} ${'replaced_by' in pairs(doc)}`);
  }
  expect(await facts(ours)).toEqual(await facts(real));
});

describe('versions', () => {
  const specs = engine
    .commands()
    .filter(({ group, name }) => group !== 'directive' && !name.startsWith('DEBUG '));
  const wireName = ({ name }) => name.toLowerCase().replace(' ', '|');
  const isAfter = (version, other) => version.localeCompare(other, 'en', { numeric: true }) > 0;

  /** COMMAND DOCS by name. RESP2 gives maps as lists, whatever an earlier test has chosen. */
  async function docsOf(client, names) {
    await client.call('HELLO', 2);
    const docs = Object.entries(pairs(await ask(client, 'COMMAND', 'DOCS', ...names)));
    return Object.fromEntries(docs.map(([name, doc]) => [name, pairs(doc)]));
  }
  const partsOf = (parent) => (parent.arguments ?? []).map(pairs);
  /** Every argument, however deeply it is nested. */
  const argumentsOf = (parent) => partsOf(parent).flatMap((part) => [part, ...argumentsOf(part)]);
  /** As `optionVersions` names an argument. */
  const optionName = (argument) =>
    argument.token ??
    (argument.type === 'oneof' ? partsOf(argument).map(optionName).join('|') : argument.name);
  const datedOptions = (doc) =>
    argumentsOf(doc)
      .flatMap((argument) => (argument.since ? [`${optionName(argument)} ${argument.since}`] : []))
      .sort();

  test('COMMAND DOCS dates every command and argument as Redis does', async () => {
    const names = await ourNames();
    const dates = async (client) =>
      Object.entries(await docsOf(client, names)).map(([name, doc]) => [
        name,
        doc.since,
        ...datedOptions(doc),
      ]);
    expect(await dates(ours)).toEqual(await dates(real));
  });

  test('engine.commands() has the versions of Redis, and each names an argument of its syntax', async () => {
    const names = specs.map(wireName);
    const [ourDocs, realDocs] = [await docsOf(ours, names), await docsOf(real, names)];
    for (const spec of specs) {
      const doc = realDocs[wireName(spec)];
      expect(spec.since, spec.name).toBe(doc.since);
      const dated = spec.optionVersions.map(({ option, since }) => `${option} ${since}`);
      expect(dated, spec.name).toEqual(expect.arrayContaining(datedOptions(doc)));
      const options = argumentsOf(ourDocs[wireName(spec)]).map(optionName);
      for (const { option } of spec.optionVersions) expect(options, spec.name).toContain(option);
    }
  });

  test('directives and the subcommands of DEBUG, which Redis does not date, have no version', () => {
    const undated = engine.commands().filter(({ since }) => since === null);
    expect(undated).toEqual(engine.commands().filter(({ name }) => /^(:|DEBUG |KVLAB)/.test(name)));
  });

  // COMMAND DOCS leaves some later options undated, so an older server is the judge of those.
  test('the commands and keywords dated after Redis 7.0 are those that it lacks', async () => {
    const server = await startReference([], await otherServer('redis-7.0'));
    onTestFinished(() => server.stop());
    const client = await connectToReference(server);
    const oldDocs = await docsOf(client, specs.map(wireName));
    client.close();
    const realDocs = await docsOf(real, specs.map(wireName));
    const keywordsOf = (doc) => argumentsOf(doc).flatMap(({ token }) => token?.toUpperCase() ?? []);

    const lacking = specs.flatMap((spec) => {
      const old = oldDocs[wireName(spec)];
      if (!old) return spec.name;
      return keywordsOf(realDocs[wireName(spec)])
        .filter((keyword) => !keywordsOf(old).includes(keyword))
        .map((keyword) => `${spec.name} ${keyword}`);
    });
    const later = specs.flatMap(({ name, since, optionVersions }) => {
      if (isAfter(since, '7.0.12')) return name;
      return optionVersions
        .filter((version) => isAfter(version.since, '7.0.12'))
        .flatMap(({ option }) => option.split('|').map((keyword) => `${name} ${keyword}`));
    });
    // Redis 7.0 takes these, but documents a placeholder in their place.
    const undocumented = [
      'BITOP AND',
      'BITOP OR',
      'BITOP XOR',
      'BITOP NOT',
      'CLIENT KILL YES',
      'CLIENT KILL NO',
    ];
    expect([...later, ...undocumented].sort()).toEqual(lacking.sort());
  });
});

test.each([
  'SET k v',
  'SET k v NX get',
  'BITFIELD k GET u8 0',
  'BITFIELD k GET u8 0 INCRBY u8 0 1',
  'DELEX k',
  'DELEX k IFEQ v',
  'LMOVE a b LEFT RIGHT',
  'ZUNIONSTORE d 2 a b',
])('COMMAND GETKEYSANDFLAGS %s is what Redis says', async (line) => {
  const command = ['COMMAND', 'GETKEYSANDFLAGS', ...line.split(' ')];
  expect(await ask(ours, ...command)).toEqual(await ask(real, ...command));
});

test('the arguments of COMMAND DOCS spell out each syntax again', async () => {
  function spell(list) {
    const { name, type, token, flags = [], arguments: parts = [] } = pairs(list);
    const optional = flags.includes('optional');
    const repeats = flags.includes('multiple');
    let body = parts.map(spell).join(type === 'oneof' ? '|' : ' ') || (type === 'pure-token' ? '' : name);
    if (type === 'oneof' && (token || repeats || !optional)) body = `<${body}>`;
    const once = [token, body].filter(Boolean).join(' ');
    const text = repeats ? `${once} [${flags.includes('multiple_token') ? once : body || once} ...]` : once;
    return optional ? `[${text}]` : text;
  }
  // "[a ...]" is short for "[a [a ...]]", and brackets that group nothing can go.
  const normal = (syntax) => syntax.replace(/\[([^[\]]+) \[\1 \.\.\.\]\]/g, '[$1 ...]').replace(/[<>]/g, '');
  const commands = engine.commands().filter(({ group }) => group !== 'directive');
  const spelled = [];
  for (const { name } of commands) {
    const [, doc] = await ask(ours, 'COMMAND', 'DOCS', name.replace(' ', '|'));
    spelled.push(normal([name, ...(pairs(doc).arguments ?? []).map(spell)].join(' ')));
  }
  expect(spelled).toEqual(commands.map(({ syntax }) => normal(syntax)));
});

test.each(['ZADD', 'SCAN', 'MGET', 'HSET', 'ZMPOP'])('COMMAND DOCS %s is built as on Redis', async (name) => {
  const [, doc] = await ask(ours, 'COMMAND', 'DOCS', name);
  const [, realDoc] = await ask(real, 'COMMAND', 'DOCS', name);
  const outline = (each) =>
    pairs(each)
      .arguments.map(pairs)
      .map(({ token, flags }) => ({ token, flags }));
  expect(outline(doc)).toEqual(outline(realDoc));
});

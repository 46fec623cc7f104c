// COMMAND, and with it every spec, against the real server's.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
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

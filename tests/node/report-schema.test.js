// The types in web/core are the one schema of the engine's reports. Real reports are written out as literals of those
// types, and the compiler finds any field that is missing, extra or of another type.
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { createEngine } from '../support/engine.js';

const inRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const scriptsIn = (folder) =>
  readdirSync(inRoot(folder), { recursive: true })
    .filter((name) => name.endsWith('.redis'))
    .map((name) => readFileSync(inRoot(`${folder}/${name}`)));

/** Each encoding, with what its picture can show; then a remark, a wait and a conversion. */
const EVERY_FORM = `
  SET int 1
  SET text "a string that is too long to be embedded in its own key" EX 100
  SETBIT bits 100 1
  PFADD sparse a b
  :repeat 3000 PFADD dense $i
  RPUSH short a b
  :repeat 3000 RPUSH long element:$i
  SADD ints 1 2
  SADD few a b
  HSET small a 1
  HSET timed a 1
  HEXPIRE timed 100 FIELDS 1 a
  ZADD packed 1 a
  :repeat 200 ZADD board $i m$i
  :repeat 200 SADD many m$i
  :repeat 300 XADD log $i-0 f v
  XGROUP CREATE log workers 0
  XREADGROUP GROUP workers ann COUNT 2 STREAMS log >
  SET brief 1 PX 1
  :advance 1s
  :bigkeys
  GETSET int 2;
  :client worker
  BLPOP jobs 100
  :client main
  :repeat 600 HSET user:1:big f$i v
  HGETALL user:1:big`;

/** Pairs of a type and a report. */
function* reportsAfter(script) {
  const engine = createEngine();
  const ask = (name, query) => [`QueryAnswer<'${name}'>`, engine.query(name, query)];
  const progress = engine.start(script, { pictured: true, interactive: true }).resume();
  // A reply is read from RESP, not from the report.
  for (const step of progress.steps) yield ["Omit<Step, 'reply'>", { ...step, reply: undefined }];
  yield ['RunProgress', { ...progress, steps: [] }];
  yield* ['status', 'keys', 'databases', 'nodes', 'picture'].map((name) => ask(name));
  yield ask('prefixes', { prefix: '' });
  for (const { name } of engine.keys().keys)
    yield* ['inspect', 'growth', 'picture'].map((query) => ask(query, { key: name }));
  if (script === EVERY_FORM) {
    const file = engine.saveRdb();
    yield* [ask('rdbHeader', { file }), ask('lint', { script: 'NOPE "' }), ask('commands')];
    yield ['RdbSummary', engine.loadRdb(file)];
  }
  engine.close();
}

/** All that a type can tell apart, so that only one report of each shape is compiled. */
const shapeOf = (value) =>
  JSON.stringify(value, (name, part) => {
    if (Array.isArray(part)) return [...new Set(part.map(shapeOf))].sort().join();
    const isTag = /^(kind|form|state|directive|source|severity|mechanism)$/.test(name);
    return part === null || typeof part === 'object' || isTag ? part : typeof part;
  });

function faultsOf(reports) {
  const file = inRoot('web/core/reports-under-test.ts');
  const source = [
    "import type { QueryAnswer } from './queries.js';",
    "import type { RdbSummary } from './rdb.js';",
    "import type { RunProgress } from './engine-types.js';",
    "import type { Step } from './types.js';",
    ...reports.map(
      ([type, report], index) => `export const report${index}: ${type} = ${JSON.stringify(report)};`,
    ),
  ].join('\n');
  const { options } = ts.getParsedCommandLineOfConfigFile(inRoot('web/core/tsconfig.json'), {}, ts.sys);
  const host = ts.createCompilerHost(options);
  host.readFile = (name) => (name === file ? source : ts.sys.readFile(name));
  const program = ts.createProgram([file], { ...options, noUnusedLocals: false }, host);
  return program
    .getSemanticDiagnostics(program.getSourceFile(file))
    .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n'));
}

test('every report is what its type says', () => {
  const reports = [EVERY_FORM, ...scriptsIn('tests/failures')].flatMap((script) => [...reportsAfter(script)]);
  const distinct = new Map(reports.map((report) => [report[0] + shapeOf(report[1]), report]));
  expect(distinct.size).toBeGreaterThan(50);
  expect(faultsOf([...distinct.values()])).toEqual([]);
});

test('a field that is missing, extra or of another type is found', () => {
  const [type, status] = [...reportsAfter('PING')].find(([name]) => name.includes('status'));
  const changed = [{ now: undefined }, { memory: { ...status.memory, free: 1 } }, { generation: '1' }];
  expect(faultsOf(changed.map((change) => [type, { ...status, ...change }]))).toEqual([
    expect.stringContaining("'now' is missing"),
    expect.stringContaining('"free"'),
    expect.stringContaining("'string' is not assignable to type 'number'"),
  ]);
});

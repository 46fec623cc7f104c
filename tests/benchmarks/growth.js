// node tests/benchmarks/growth.js [PATTERN]
// Ten times the clients, subscribers or pages may take at most fifteen times as long, and eleven times the memory.
import { createLab } from '../../dist/index.js';
import { range } from '../support/range.js';
import { alternate, milliseconds, report } from './peers/measure.js';

const script = (count, lines) => range(count, lines).join('\n');
const connections = (lab, count) => range(count, () => lab.connect());

function paging(fill) {
  return [
    10_000,
    (lab, size) => {
      lab.run(`:repeat ${size} ${fill}`);
      return () => {
        for (let offset = 0; offset < size; offset += 100) lab.inspect('k', { offset });
      };
    },
  ];
}

/** By name: the smaller size, and what sets a lab up for a size and gives the work to time. */
const CASES = {
  'pages of a hash': paging('HSET k f$i v'),
  'pages of a set': paging('SADD k m$i'),
  'pages of a list': paging('RPUSH k v$i'),
  'pages of a sorted set': paging('ZADD k $i m$i'),
  'pages of a stream': paging('XADD k * f $i'),
  'lines of a script': [5000, (lab, size) => () => lab.run(script(size, (i) => `SET k${i} v EX 100`))],
  'blocked clients of a script': [
    500,
    (lab, size) => () =>
      lab.run(`${script(size, (i) => `:client c${i}\nBLPOP q 0`)}\n:client main\n:repeat ${size} RPUSH q $i`),
  ],
  'subscribers of a script': [
    500,
    (lab, size) => () =>
      lab.run(
        `${script(size, (i) => `:client c${i}\nSUBSCRIBE news`)}\n:client main\nPUBLISH news hi\n${script(size, (i) => `:disconnect c${i}`)}`,
      ),
  ],
  'blocked connections': [
    900,
    (lab, size) => async () => {
      const waits = connections(lab, size).map((client) => client.call('BLPOP', 'q', 0));
      for (let job = 0; job < size; job++) lab.call('RPUSH', 'q', job);
      await Promise.all(waits);
    },
  ],
  'connections that subscribe, watch and leave': [
    900,
    (lab, size) => async () => {
      const clients = connections(lab, size);
      await Promise.all(
        clients.flatMap((client) => [client.call('WATCH', 'k'), client.call('SUBSCRIBE', 'news')]),
      );
      lab.call('PUBLISH', 'news', 'hi');
      for (const client of clients) client.close();
    },
  ],
  'keys with a TTL, and as many INFOs': [
    1000,
    (lab, size) => {
      lab.run(`:repeat ${size} SET k$i v EX 100`);
      return () => range(size, () => lab.call('INFO', 'keyspace'));
    },
  ],
};

for (const [name, [smaller, prepare]] of Object.entries(CASES)) {
  if (!name.match(process.argv[2] ?? '')) continue;
  const heaps = {};
  const timeAt = (size) => async () => {
    const lab = await createLab();
    const empty = lab.snapshot().byteLength;
    const time = await milliseconds(prepare(lab, size));
    heaps[size] = (lab.snapshot().byteLength - empty) / 1e6;
    lab.close();
    return time;
  };
  report(`${name}, ms; a tenth`, ...(await alternate(timeAt(10 * smaller), timeAt(smaller))), { most: 15 });
  report('  growth of the heap, MB; a tenth', heaps[10 * smaller], heaps[smaller], { most: 11 });
}

if ('one message'.match(process.argv[2] ?? '')) {
  const lab = await createLab();
  const message = 'x'.repeat(5e6);
  let heard = 0;
  for (const client of connections(lab, 1000)) {
    client.onMessage(({ text }) => (heard += Number(text.length === message.length)));
    await client.call('SUBSCRIBE', 'news');
  }
  lab.call('PUBLISH', 'news', message);
  report(
    `one message to ${heard} subscribers, MB; its size`,
    lab.snapshot().byteLength / 1e6,
    message.length / 1e6,
    { most: 6 },
  );
}

// No loop may reach the limit of steps much later than the empty one.
const LOOPS = [
  'BITCOUNT bits',
  'BITOP NOT copy bits',
  'INFO',
  'PFCOUNT a b',
  'GEOSEARCH places FROMLONLAT 10 10 BYRADIUS 900 KM COUNT 1',
  'SORT list',
  'DUMP list',
  'KEYS none*',
  'COMMAND COUNT',
  'MEMORY STATS',
  'LCS text text LEN',
  'INCRBYFLOAT float 0.1',
  'INCRBYFLOAT huge 1e4000',
  'INCRBYFLOAT tiny 1e-4000',
  'COPY hash other REPLACE',
  'INCR list',
  'DIGEST bits',
  'XINFO STREAM log FULL',
  'CONFIG GET none',
  'TIME',
];
if ('loops of Lua'.match(process.argv[2] ?? '')) {
  const lab = await createLab();
  lab.run(`SETBIT bits 8000000 1\n:repeat 9000 PFADD a $i\nCOPY a b\n:repeat 999 GEOADD places 10.$i 10 m$i\n:repeat 9000 RPUSH list $i
    :repeat 9000 SET key:$i v EX 100\nSETRANGE text 999 x\n:repeat 9000 HSET hash f$i v\n:repeat 100 XADD log * f v`);
  const loop = (body) => milliseconds(() => lab.run(`EVAL "while true do ${body} end" 0`));
  const empty = await loop('');
  for (const line of LOOPS)
    report(
      `Lua: ${line.slice(0, 30)}, ms; an empty loop`,
      await loop(`redis.pcall('${line.replaceAll(' ', "', '")}')`),
      empty,
      { most: 5 },
    );
}

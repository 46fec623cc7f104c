// Sends a lesson's examples to the real server, as far as one redis-cli on a real clock can follow them.
import { toWord } from '../../web/core/text.ts';
import { startCluster } from './cluster.js';
import { createEngine, printed } from './engine.js';
import { startReference } from './reference.js';

/** They change nothing that a later command could see, or are sent as commands. */
const FOLLOWED_DIRECTIVES = [':repeat', ':advance', ':client', ':bigkeys', ':memkeys', ':reset'];
/** With these, it matters which connection sends what. */
const NEEDS_OWN_CONNECTION = /^(B[LRZ]|MULTI|WATCH|SELECT|HELLO|WAIT|CLIENT|[PS]?SUBSCRIBE)/;
const BOUNDARY = 'end-of-example';

const dependsOnClock = ({ command, argv, keys }) =>
  /EXPIRE(AT)?$|^H[GS]ETEX$|^XREADGROUP$/.test(command) ||
  argv.some((word) => /\bTIME\b/.test(word)) ||
  keys.some(({ ttlMs }) => ttlMs !== null);

function cannotBeFollowed(step, index, steps) {
  const { kind, argv, command } = step;
  const earlier = steps.slice(0, index);
  if (argv[0] === ':cluster') return index > 0;
  if (kind === 'directive' && !FOLLOWED_DIRECTIVES.includes(argv[0])) return true;
  if (argv[0] === ':advance') return earlier.some(dependsOnClock);
  if (/SUBSCRIBE$/.test(command) || (argv[0] === ':repeat' && step.error)) return true;
  const ownConnection = (each) => NEEDS_OWN_CONNECTION.test(each.command) || each.argv.includes('BLOCK');
  return argv[0] === ':client' && steps.some(ownConnection);
}

/** Does on the server what would take a round trip for each repetition. Answers nil. */
const REPEAT_IN_LUA = `for i = 1, ARGV[1] do
  local words = {}
  for place = 2, #ARGV do words[place - 1] = ARGV[place]:gsub('%$i%f[^%w_]', i) end
  redis.call(unpack(words))
end`;

const line = (words) => `${words.map(toWord).join(' ')}\n`;

/** A step as lines for redis-cli, and what the lab says that they print. */
function exchangeFor(step, inCluster) {
  const { kind, argv, command, time } = step;
  // A stream's ids come from the lab's clock, so `*` is told the millisecond, unless IDMP demands a bare one.
  const timed = command === 'XADD' && !argv.some((word) => /^IDMP(AUTO)?$/i.test(word));
  const words = argv.map((word) => (timed && word === '*' ? `${time}-*` : word));
  if (words[0] === ':reset') return { lines: 'FLUSHALL\n', output: 'OK\n' };
  if (words[0] !== ':repeat')
    return kind === 'command' ? { lines: line(words), output: printed([step]) } : [];

  const [, count, ...repeated] = words;
  const round = (i) => line(repeated.map((word) => word.replace(/\$i\b/g, i)));
  // A script cannot call a script, or reach another node's keys.
  const before =
    command.startsWith('EVAL') || inCluster
      ? Array.from({ length: count - 1 }, (_, index) => round(index + 1)).join('')
      : line(['EVAL', REPEAT_IN_LUA, '0', String(count - 1), ...repeated]);
  const lastReply = printed([{ text: step.text.replace(/^.*?last reply:\s/s, '') }]);
  return { lines: `ECHO skip\n${before}ECHO resume\n${round(count)}`, output: lastReply };
}

/** For each example that the server can follow, wholly or in part: what it printed, and what the lab did. */
export async function compareWithRedis(examples) {
  const engine = createEngine();
  const steps = examples.flatMap((example) =>
    engine
      .start(example.script, { escape: true })
      .resume()
      .steps.map((step) => ({ ...step, example })),
  );
  engine.close();
  const end = steps.findIndex(cannotBeFollowed);
  const followed = steps.slice(0, end < 0 ? undefined : end);

  const inCluster = steps[0].argv.join(' ') === ':cluster 3';
  const sent = examples.map((example) =>
    followed.filter((step) => step.example === example).flatMap((step) => exchangeFor(step, inCluster)),
  );
  const servers = inCluster ? await startCluster() : [await startReference()];
  const outputs = servers[0]
    .cli(
      sent.map((exchanges) => `${exchanges.map(({ lines }) => lines).join('')}ECHO ${BOUNDARY}\n`).join(''),
      inCluster ? ['-c'] : [],
    )
    .replace(/^-> Redirected to .*\n/gm, '')
    .replace(/^"skip"\n[^]*?^"resume"\n/gm, '')
    .split(`"${BOUNDARY}"\n`);
  for (const server of servers) await server.stop();
  return examples
    .map((example, index) => ({
      example,
      redis: outputs[index],
      lab: sent[index].map(({ output }) => output).join(''),
    }))
    .filter(({ lab }) => lab);
}

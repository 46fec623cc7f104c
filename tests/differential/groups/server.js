import { sameShape, unordered } from '../compare.js';

const OWN_TEXT = 'its text is our own';
const APART = 'its reply is about the process or the catalogue: see server.test.js and catalogue.test.js';
const database = [0, 0, 1, 15, 16, -1];
const parameters = [
  'hash-max-ziplist-value',
  'list-max-listpack-size',
  'set-max-intset-entries',
  'stream-idmp-maxsize',
];
const skipped = (why, names) => Object.fromEntries(names.map((name) => [name, why]));

export default {
  keys: ['k1', 'k2'],
  mixIn: ['SET', 'GET', 'SELECT', 'RPUSH', 'BLPOP'],
  words: {
    index1: database,
    index2: database,
    'CONFIG SET parameter': [...parameters, 'databases', 'unknown'],
    'CONFIG SET value': [0, 1, 64, -3, '1kb', 'x'],
    'CONFIG GET parameter': [...parameters, 'HZ', '*-max-listpack-*', 'unknown'],
    command: ['GET', 'MSET', 'ZUNIONSTORE', 'BLPOP', 'LMPOP', 'PING', 'OBJECT', 'unknown'],
    argument: ['a', 'b', 1, 2, 'ENCODING'],
  },
  accept: (argv) => !(/^config$/i.test(argv[0]) && argv.includes('*')),
  compare: { 'CONFIG GET': unordered(2), TIME: sameShape(), 'SLOWLOG LEN': sameShape() },
  skip: {
    ...skipped(OWN_TEXT, [
      'ACL HELP',
      'COMMAND HELP',
      'CONFIG HELP',
      'DEBUG HELP',
      'MEMORY HELP',
      'SLOWLOG HELP',
      'LATENCY HELP',
      'LATENCY DOCTOR',
      'HOTKEYS HELP',
      'MODULE HELP',
      'COMMANDLOG HELP',
    ]),
    ...skipped(APART, ['COMMAND', 'COMMAND COUNT', 'COMMAND DOCS', 'COMMAND INFO', 'COMMAND LIST', 'INFO']),
    ...skipped(
      'users outlast an episode: see acl.test.js',
      'SETUSER GETUSER DELUSER LIST USERS CAT GENPASS DRYRUN LOG'.split(' ').map((name) => `ACL ${name}`),
    ),
    ...skipped(APART, ['MEMORY STATS', 'MONITOR', 'SLOWLOG GET', 'DEBUG OBJECT']),
    ...skipped('it reports times, modules or an earlier episode: see monitoring.test.js', [
      'LATENCY HISTOGRAM',
      'HOTKEYS START',
      'MODULE LIST',
    ]),
    ...skipped('it reads what an earlier episode saved: see tests/rdb', ['DEBUG RELOAD']),
    ...skipped('MIGRATE sends it: see tests/failures', ['RESTORE-ASKING']),
    ...skipped('the real server forks: see tests/failures', ['SAVE', 'BGSAVE', 'BGREWRITEAOF', 'LASTSAVE']),
    ...skipped('it could stall or stop the real server', [
      'DEBUG',
      'DEBUG SLEEP',
      'DEBUG SET-ACTIVE-EXPIRE',
      'SHUTDOWN',
    ]),
  },
};

import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { version } from '../../package.json';
import { END_OF_TIME, MAX_DATABASES } from '../core/engine.js';
import { MAX_RUNS, USUAL_RUNS } from '../core/program/search.js';
import { DEFAULT_SERVER, SERVER_NAMES } from '../core/servers.js';
import { MAX_SHARDS } from '../core/setup.js';
import { LOOPBACK } from '../node/listen.js';
import { DEFAULT_PORT } from '../node/site-server.js';
import { printable } from '../ui/console-text.js';
import type { AnalyzeFlags } from './analyze/analyze.js';
import type { BuildFlags } from './build.js';
import type { CheckFlags } from './check.js';
import { onReaderGone, outliveReader } from './output.js';
import { play } from './play.js';
import type { ExploreFlags } from './program.js';
import { prompt } from './prompt.js';
import type { RemoteFlags } from './remote/run.js';
import { run, type RunFlags } from './run.js';
import { serve, USUAL_PORT } from './serve.js';
import type { SnapshotFlags } from './snapshots.js';
import { causeOf, UsageError } from './usage-error.js';

const WRONG_CALL = 2;

/** A complaint repeats the argument at fault, which may be an address with a password, or any file's name. */
const fitToShow = (text: string): string =>
  text.replace(/(rediss?:\/*).*@/gi, '$1…@').replace(/[^\n]+/g, printable);

function integerUpTo(limit: number, least = 0): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= limit) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${limit}.`);
  };
}

const LOAD = ['--load <file.rdb>', 'start from this snapshot, at the moment when it was saved'] as const;
const KEEP = ['--save <file.rdb>', 'keep the data in this file, as Redis keeps its dump'] as const;
const SAVE = ['--save <file.rdb>', 'write a snapshot at the end'] as const;

const DATABASES = [
  '--databases <n>',
  'how many numbered databases there are (default: 16, or as the loaded file needs)',
  integerUpTo(MAX_DATABASES, 1),
] as const;

const asOption = (byDefault = `the one that wrote the loaded file, or ${DEFAULT_SERVER}`): Option =>
  new Option('--as <server>', `answer as this server (default: ${byDefault})`).choices(SERVER_NAMES);
const denyOption = (): Option =>
  new Option('--deny <commands>', 'answer these as unknown, as a managed host does: KEYS,CONFIG').argParser(
    (text, earlier: string[] = []) => [...earlier, ...text.split(',').map((name) => name.trim())],
  );

const clusterOption = (): Option =>
  new Option('--cluster <n>', 'start as a cluster of so many primaries').argParser(
    integerUpTo(MAX_SHARDS, 1),
  );
const nodesOption = (): Option =>
  new Option('--nodes <n>', 'start as so many independent servers')
    .argParser(integerUpTo(MAX_SHARDS, 1))
    .conflicts('cluster');
const REPLICAS = ['--replicas <0|1>', 'how many replicas each primary starts with', integerUpTo(1)] as const;

const newProgram = (): Command =>
  new Command('kvlab')
    .showHelpAfterError('See "kvlab --help".')
    .configureOutput({ outputError: (text, write) => write(fitToShow(text)) })
    .exitOverride();

/** It is apart from the commands, so that a mistyped one is not taken for its argument. */
function bareCall(): Command {
  return newProgram()
    .addOption(asOption())
    .addOption(denyOption())
    .option(...DATABASES)
    .option(...LOAD)
    .option(...KEEP)
    .action(async (flags: SnapshotFlags) => {
      if (!process.stdin.isTTY || !process.stdout.isTTY) return run([], { ...flags, resumes: true });
      // A terminal that is closed fails the next write, which may come before SIGHUP does.
      if (flags.save !== undefined) outliveReader();
      await prompt(flags).catch(report);
      // A signal leaves the prompt open.
      process.exit();
    });
}

function commandLine(): Command {
  const program = newProgram()
    .description(
      'An independent implementation of the Redis command set, with visible cost, encodings and clock.\n' +
        'With no command: an interactive prompt, or "run" if standard input is not a terminal.\n' +
        'The prompt takes --as, --deny, --databases, --load and --save, as "serve" does.',
    )
    .version(version);
  program
    .command('run')
    .description('run scripts in one lab, in order, and print their replies')
    .argument(
      '[file...]',
      'a script, a JavaScript program, raw RESP or an append-only file; "-" or none is standard input',
    )
    .option('--escape', 'in bulk strings, print bytes above 127 as \\xNN, as redis-cli --no-raw does')
    .option('--explain', 'add cost, encoding changes and advice under each reply')
    .option('--json', 'print one Step a line, as JSON')
    .option(
      '--max-work <n>',
      'exit 1 if any one command does more work than this',
      integerUpTo(Number.MAX_SAFE_INTEGER),
    )
    .option('--seed <n>', 'the random seed', integerUpTo(Number.MAX_SAFE_INTEGER), 1)
    .option(
      '--now <ms>',
      "the clock's start, in Unix milliseconds (default: when the file of --load was saved, or 2026-01-01)",
      integerUpTo(END_OF_TIME),
    )
    .addOption(asOption())
    .addOption(denyOption())
    .option(...DATABASES)
    .option(...LOAD)
    .option(...SAVE)
    .addOption(clusterOption())
    .addOption(nodesOption())
    .option(...REPLICAS)
    .addOption(
      new Option('--url <redis://…>', 'run on this real server or cluster instead').conflicts([
        'as',
        'deny',
        'databases',
        'cluster',
        'nodes',
        'replicas',
        'explain',
        'maxWork',
        'seed',
        'now',
        'load',
        'save',
      ]),
    )
    .option(
      '--allow-server-wide',
      'with --url, also send what acts on a whole server or database, such as FLUSHDB',
    )
    .action(async (files: string[], { url, ...flags }: RunFlags & Partial<RemoteFlags>) => {
      if (url === undefined) return run(files, flags);
      // ioredis reads this as it loads, and would then log the password.
      delete process.env.DEBUG;
      return (await import('./remote/run.js')).runRemotely(files, { ...flags, url });
    });
  program
    .command('explore')
    .description('run a JavaScript program under many schedules, and show the shortest one that fails')
    .argument('<file.js>', '"-" is standard input')
    .option('--runs <n>', `how many schedules to try (default: ${USUAL_RUNS})`, integerUpTo(MAX_RUNS, 1))
    .option(
      '--seed <n>',
      'chooses them; that of a reported failure repeats it (default: 1)',
      integerUpTo(Number.MAX_SAFE_INTEGER),
    )
    .option('--deaths', 'a client may die')
    .option('--lost-replies', 'a command may run, and its reply be lost')
    .option('--failovers', 'a replica may take over without the last writes')
    .option('--out <file.redis>', 'write the story of a failure as a script')
    .addOption(asOption(DEFAULT_SERVER))
    .addOption(denyOption())
    .action(async (file: string, flags: ExploreFlags) => (await import('./program.js')).explore(file, flags));
  program
    .command('check')
    .description('verify the recorded outputs in transcripts and in the redis blocks of Markdown')
    .argument('<file...>', 'a .md or .redis file; each runs in a lab of its own')
    .option('--update', 'rewrite the outputs that are wrong, and nothing else')
    .addOption(asOption(DEFAULT_SERVER))
    .addOption(denyOption())
    .action(async (files: string[], flags: CheckFlags) => (await import('./check.js')).check(files, flags));
  program
    .command('build')
    .description('turn Markdown into a static site whose redis blocks are live')
    .argument('<file...>', 'a .md file; each becomes a page')
    .requiredOption('--out <dir>', 'the folder of the site')
    .action(async (files: string[], flags: BuildFlags) => (await import('./build.js')).build(files, flags));
  program
    .command('analyze')
    .description('report what takes the memory in an RDB file of any size, and what would save some')
    .argument('<file.rdb>', 'it may be gzipped; "-" is standard input')
    .option('--json', 'print the whole report as JSON')
    .addOption(new Option('--csv', 'print a row for each key instead').conflicts('json'))
    .option('--html <file>', 'also write the report as a page')
    .addOption(
      new Option(
        '--as <server>',
        'measure the keys as this server holds them (default: the one that wrote the file)',
      ).choices(SERVER_NAMES),
    )
    .action(async (file: string, flags: AnalyzeFlags) =>
      (await import('./analyze/analyze.js')).analyze(file, flags),
    );
  program
    .command('serve')
    .description('speak RESP2 and RESP3 to real clients')
    .argument('[setting...]', 'a redis.conf, then settings as for redis-server: --maxmemory 100mb')
    .allowUnknownOption()
    .option(
      '--port <n>',
      `of the first node; 0 is any free port (default: ${USUAL_PORT})`,
      integerUpTo(65_535),
    )
    .option('--host <address>', `where to listen (default: ${LOOPBACK})`)
    .addOption(clusterOption())
    .addOption(nodesOption())
    .option(...REPLICAS)
    .addOption(
      new Option('--clock <kind>', 'whether time passes by itself')
        .choices(['system', 'manual'])
        .default('system'),
    )
    .option('--seed <n>', 'the random seed', integerUpTo(Number.MAX_SAFE_INTEGER), 1)
    .option('--now <ms>', "the clock's start, in Unix milliseconds", integerUpTo(END_OF_TIME))
    .addOption(asOption())
    .addOption(denyOption())
    .option(...DATABASES)
    .option(...LOAD)
    .option('--save <file.rdb...>', `${KEEP[1]}; or save points, as in --save 60 1`)
    .action(serve);
  program
    .command('play')
    .description('serve the playground on 127.0.0.1')
    .option('--port <n>', `0 is any free port (default: ${DEFAULT_PORT}, or a free one)`, integerUpTo(65_535))
    .action(play);
  return program;
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // EIO from a terminal means that it has been closed; from a file, that the disk has failed.
  if (error.code === 'EPIPE' || (error.code === 'EIO' && process.stdout.isTTY)) return onReaderGone();
  console.error(`kvlab: cannot write the output: ${causeOf(error)}`);
  process.exit(WRONG_CALL);
});

function report(error: unknown): void {
  if (error instanceof UsageError) console.error('kvlab: %s.', fitToShow(error.message));
  else if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : WRONG_CALL;
}

const isBare = process.argv.length === 2 || /^--(as|deny|databases|load|save)\b/.test(process.argv[2] ?? '');
await (isBare ? bareCall() : commandLine()).parseAsync().catch(report);

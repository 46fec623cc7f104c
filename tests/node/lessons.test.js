import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { checkExercise, trialScript } from '../../web/core/exercise.ts';
import { asksForCode } from '../../web/core/exercise-format.ts';
import { splitFrontMatter } from '../../web/core/front-matter.ts';
import { answersTo } from '../../web/core/answers.ts';
import { parseArticle, parseLesson } from '../../web/core/lesson.ts';
import { measurePlot } from '../../web/core/plot-block.ts';
import { toWord } from '../../web/core/text.ts';
import { pressureOf } from '../../web/playground/pressure/series.ts';
import { checkText, failureText } from '../../web/ui/exercise/verdict-text.ts';
import { bindings, createEngine, stepsOf } from '../support/engine.js';
import { HostedLab } from '../support/hosted-lab.js';
import { compareWithRedis } from '../support/lesson-on-redis.js';

const FOLDER = new URL('../../examples/', import.meta.url);
const sourceOf = (file) => readFileSync(new URL(file, FOLDER), 'utf8');
const files = readdirSync(FOLDER).filter((file) => file.endsWith('.md'));
const names = [...new Set(files.map((file) => file.split('.')[0]))];

/** What the reader is told of an answer: nothing if it passes. */
function complaints(exercise, answer) {
  const { refusal, checks } = checkExercise(createEngine, exercise, answer);
  if (refusal) return [failureText(refusal)];
  return checks.flatMap((check) => (check.failure ? `${check.title}: ${checkText(check)}` : []));
}

const VIEW_NAMES = {
  picture: { en: 'Picture', ru: 'Схема' },
  clients: { en: 'Clients', ru: 'Клиенты' },
  plots: { en: 'Plots', ru: 'Графики' },
  memory: { en: 'Memory', ru: 'Память' },
  cluster: { en: 'Cluster', ru: 'Кластер' },
};

const TRANSLATED = ['html', 'hint', 'title', 'label', 'line'];

/** A lesson's parts less their words, and less the comments in exercises and plots. */
const outline = ({ parts }) =>
  JSON.parse(JSON.stringify(parts), (name, value) => {
    if (TRANSLATED.includes(name)) return undefined;
    // In a program, the messages of its checks.
    if (name === 'program' || name === 'source') return value.replace(/, '[^'\n]*'\);$/gm, '');
    const commented = ['setup', 'start', 'solution'].includes(name);
    return commented ? value.replace(/(^| )(#|--) .*$/gm, '') : value;
  });

test('each file in examples/ is named so that the playground finds it', () => {
  expect(names.length).toBeGreaterThanOrEqual(20);
  for (const file of files) expect(file).toMatch(/^\d\d-[a-z-]+\.(en|ru)\.md$/);
  expect(new Set(names.map((name) => name.slice(3))).size).toBe(names.length);
});

describe.each(names)('%s', (name) => {
  const [lesson, russian] = ['en', 'ru'].map((language) =>
    parseLesson(bindings, sourceOf(`${name}.${language}.md`)),
  );
  const partsOf = (kind) =>
    lesson.parts.filter((part) => part.kind === kind && !(part.checks && asksForCode(part)));

  test('records what the engine answers', () => {
    const engine = createEngine();
    for (const example of lesson.examples) {
      const answers = answersTo(example, engine.start(example.script).resume().steps);
      expect(example.exchanges).toEqual(
        example.exchanges.map((exchange, index) => ({ ...exchange, output: answers[index].output })),
      );
    }
    engine.close();
  });

  test('gives the same replies as one script, with no warning', () => {
    const steps = stepsOf(lesson.script);
    const exchanges = lesson.examples.flatMap((example, index) =>
      // A blank line stands between the examples of the script.
      index === 0 ? example.exchanges : [{ input: '', output: '' }, ...example.exchanges],
    );
    expect(answersTo({ exchanges }, steps).map(({ output }) => output)).toEqual(
      exchanges.map(({ output }) => output),
    );
    expect(steps.flatMap(({ diagnostics }) => diagnostics)).toEqual([]);
  });

  test('has the same blocks, outputs and chapter in both languages', () => {
    expect(outline(russian)).toEqual(outline(lesson));
    expect(russian.view).toBe(lesson.view);
    expect(russian.title).not.toBe(lesson.title);
    const opensChapter = (code) => splitFrontMatter(sourceOf(`${name}.${code}.md`)).settings.has('chapter');
    expect(opensChapter('ru')).toBe(opensChapter('en'));
  });

  test.each(['en', 'ru'])('opens each view that its text names in %s', (language) => {
    const opened = [lesson.view, ...lesson.examples.map(({ view }) => view)];
    const source = sourceOf(`${name}.${language}.md`);
    const named = Object.keys(VIEW_NAMES).filter((view) =>
      source.includes(`**${VIEW_NAMES[view][language]}**`),
    );
    expect(opened).toEqual(expect.arrayContaining(named));
  });

  test.each(['en', 'ru'])('links only to lessons that exist in %s', (language) => {
    const links = sourceOf(`${name}.${language}.md`).match(/(?<=\]\()[^):]+(?=\))/g) ?? [];
    expect(links.filter((file) => !files.includes(file) || !file.endsWith(`.${language}.md`))).toEqual([]);
  });

  test('is what Redis answers', async () => {
    const errorsIn = (output) => output.match(/^\(error\) \w+/gm);
    for (const { example, redis, lab } of await compareWithRedis(lesson.examples)) {
      if (example.varies) expect(errorsIn(lab), example.script).toEqual(errorsIn(redis));
      else expect(lab, example.script).toBe(redis);
    }
  });

  test('ends with an exercise whose solution passes, and runs in the lab', () => {
    expect(lesson.parts.findLast(({ kind }) => kind !== 'prose').kind).toBe('exercise');
    for (const exercise of partsOf('exercise')) {
      expect(exercise.hint).not.toBe('');
      expect(complaints(exercise, exercise.solution)).toEqual([]);
      const trial = stepsOf(trialScript(exercise, exercise.solution), { interactive: true, maxLines: 1 });
      expect(trial.filter(({ kind }) => kind === 'invalid')).toEqual([]);
    }
  });

  test('has an exercise that neither its starting point nor a printed reply passes', () => {
    for (const exercise of partsOf('exercise')) {
      const wanted = exercise.checks[0].lines.find(({ answer }) => answer).expectations[0];
      const values = wanted?.choices?.[0] ?? wanted?.values ?? [String(wanted?.least ?? 1)];
      for (const answer of [exercise.start, `EVAL "return ARGV" 0 ${values.map(toWord).join(' ')}`])
        expect(complaints(exercise, answer), answer).not.toEqual([]);
    }
  });

  for (const plot of partsOf('plot')) {
    test(`plots something, and no two series alike: ${plot.title}`, () => {
      const series = measurePlot(createEngine, plot).map((points) => points.map(([, value]) => value));
      expect(series.flat().some((value) => value !== 0)).toBe(true);
      expect(new Set(series.map(String)).size).toBe(series.length);
    });
  }
});

describe('an answer is judged by what it does', () => {
  const passes = (id, answer) => {
    const { parts } = parseLesson(bindings, sourceOf(files.find((file) => file.slice(3) === `${id}.en.md`)));
    return complaints(parts.at(-1), answer).length === 0;
  };

  test.each([
    ['strings', '4 incr cafe:cups\nincr cafe:cups', 'INCR cafe:cups'],
    ['ttl', 'set door:code 7714 keepttl xx', 'SET door:code 7714 KEEPTTL'],
    ['expiry', 'MGET ticket:c ticket:b ticket:a', 'GET ticket:a\nGET ticket:c'],
    [
      'field-ttl',
      'MULTI\nHSET bike:5 booked $who\nHEXPIRE bike:5 600 FIELDS 1 booked\nEXEC',
      'HSET bike:5 booked $who\nHEXPIRE bike:5 600 FIELDS 1 booked',
    ],
    ['list', '2 LPOP print', 'RPOP print 2'],
    ['blocking-pop', 'BLMOVE pizzas oven LEFT LEFT 30', 'BLMOVE pizzas oven LEFT RIGHT 0'],
    ['sorted-set', 'ZADD darts INCR $points $player\nZREVRANGE darts 0 2', 'ZRANGE darts 0 2 REV'],
    [
      'sliding-window',
      'ZADD calls $now $id\nZREMRANGEBYSCORE calls 0 $now-60\nEXPIRE calls 120\nZCARD calls',
      'ZADD calls $now $id\nEXPIRE calls 60\nZCOUNT calls $now-60 +inf',
    ],
    ['bitmap', 'BITOP AND x tue mon\nBITCOUNT x', 'BITOP AND tue mon tue\nBITCOUNT tue'],
    ['stream', 'XRANGE lift ($last + COUNT 2', 'XRANGE lift $last + COUNT 2'],
    ['stream-trimming', 'XADD temp * c $c\nXTRIM temp MINID $now_ms-3600000', 'XADD temp * c $c'],
    ['scan', 'SCAN $cursor COUNT 80 MATCH user:*', 'SCAN 0 MATCH user:* COUNT 100'],
    ['small-hashes', 'ZINCRBY v:$group 1 $rest', 'HINCRBY visits $group:$rest 1'],
    ['slowlog', 'UNLINK report\nscard online', 'DEL report\nSLOWLOG RESET\nSCARD online'],
    ['choosing', 'BITFIELD v SET u1 $voter 1\nBITCOUNT v', 'PFADD voted $voter\nPFCOUNT voted'],
    [
      'fail-open',
      `EVAL "local n = redis.call('GET', KEYS[1]) return n and redis.call('SET', KEYS[1], n - $count, 'KEEPTTL')" 1 stock:$id`,
      `EVAL "local n = redis.call('GET', KEYS[1]) return n and redis.call('SET', KEYS[1], n - $count)" 1 stock:$id`,
    ],
    ['two-owners', 'set lock:$job $token ex 30 nx\nwait 1 500', 'SET lock:$job $token NX EX 30\nWAIT 1 0'],
    [
      'redlock',
      `EVAL <<LUA 2 fences db:doc:$id
      redis.call('ZADD', KEYS[1], 'GT', $fence, $id)
      if tonumber(redis.call('ZSCORE', KEYS[1], $id)) > $fence then return 0 end
      redis.call('HSET', KEYS[2], 'text', '$text') return 1\nLUA`,
      `EVAL <<LUA 1 db:doc:$id
      if '$fence' < (redis.call('HGET', KEYS[1], 'fence') or '') then return 0 end
      redis.call('HSET', KEYS[1], 'fence', $fence, 'text', '$text') return 1\nLUA`,
    ],
    [
      'maxmemory',
      'CONFIG SET maxmemory-policy volatile-ttl maxmemory 1000000',
      'CONFIG SET maxmemory-policy allkeys-lru maxmemory 1mb',
    ],
    [
      'eviction',
      'CONFIG SET maxmemory-policy volatile-lfu maxmemory-samples 10',
      'CONFIG SET maxmemory-policy allkeys-lfu',
    ],
    ['eviction', 'config set maxmemory-policy VOLATILE-LFU', 'CONFIG SET maxmemory-policy volatile-lru'],
    ['snapshots', 'CONFIG SET save "60 100 900 1"', 'CONFIG SET save "60 1"'],
    ['append-only', 'MULTI\nRPUSH payments $id\nEXEC\nWAITAOF 1 0 2000', 'RPUSH payments $id\nWAITAOF 1 0 0'],
    [
      'replication',
      `EVAL "redis.call('DECRBY', KEYS[1], $amount) redis.call('INCRBY', KEYS[2], $amount)" 2 points:$from points:$to\nWAIT 1 1000`,
      'DECRBY points:$from $amount\nINCRBY points:$to $amount\nWAIT 1 1000',
    ],
    [
      'cluster-slots',
      'MULTI\nSADD {u$user}:items $item\nINCR u$user\nEXEC',
      'MULTI\nSADD {shop}:seen:$user $item\nINCR {shop}:views:$user\nEXEC',
    ],
    ['cluster-balance', 'HSETNX fans:{$part} $user 1', 'SETNX fan:$user 1'],
    ['cluster-balance', 'ZADD fans:$part 0 $user', 'SADD fans $user'],
    [
      'other-tools',
      `EVAL <<LUA 3 order:$id orders:new orders:paid
      if redis.call('HGET', KEYS[1], 'status') ~= 'new' then return 0 end
      redis.call('HSET', KEYS[1], 'status', 'paid')
      return redis.call('SMOVE', KEYS[2], KEYS[3], $id)\nLUA`,
      `EVAL "redis.call('HSET', KEYS[1], 'status', 'paid') return redis.call('SMOVE', KEYS[2], KEYS[3], $id)" 3 order:$id orders:new orders:paid`,
    ],
    [
      'order-service',
      `EVAL <<LUA 3 lock:sale:$id card:v3:$id mail
      if redis.call('EXISTS', KEYS[1]) == 1 then return 0 end
      redis.call('SETEX', KEYS[1], 1800, '$token')
      redis.call('XADD', KEYS[3], '*', 'sale', $id)
      redis.call('UNLINK', KEYS[2]) return 1\nLUA`,
      `EVAL <<LUA 3 lock:sale:$id card:v3:$id mail
      redis.call('DEL', KEYS[2])
      if not redis.call('SET', KEYS[1], '$token', 'NX', 'EX', 1800) then return 0 end
      redis.call('XADD', KEYS[3], '*', 'sale', $id) return 1\nLUA`,
    ],
  ])('%s: another right way passes, and a near miss fails', (id, right, wrong) => {
    expect([passes(id, right), passes(id, wrong)]).toEqual([true, false]);
  });
});

describe('the hit rate in Plots', () => {
  /** The recent rate after each example, in percent. */
  async function ratesOf(name) {
    const lab = await HostedLab.open();
    const rates = [];
    for (const { script } of parseLesson(bindings, sourceOf(`${name}.en.md`)).examples) {
      await lab.run(script);
      rates.push(pressureOf(lab.history.past).recentRate.at(-1)?.[1]);
    }
    return rates;
  }

  test('falls to nothing in a stampede', async () => {
    expect((await ratesOf('34-stampede'))[0]).toBe(0);
  });

  test('collapses after a crawler under LRU, and not under LFU', async () => {
    const [lru, lfu] = (await ratesOf('51-eviction')).slice(-2);
    expect(lru).toBeLessThan(10);
    expect(lfu).toBeGreaterThan(90);
  });
});

describe('the format', () => {
  const fenced = (language, body) => `\`\`\`${language}\n${body}\n\`\`\`\n`;

  test('an example keeps its heredocs, comments and line numbers', () => {
    const block =
      '> SET poem <<END\n> not a prompt\nEND\nOK\n:advance 1s\nredis> 2 INCR n # twice\n(integer) 1\n(integer) 2';
    const [example] = parseLesson(bindings, `# T\n\n${fenced('redis', block)}`).examples;
    expect(example.exchanges).toEqual([
      { line: 4, input: 'SET poem <<END\n> not a prompt\nEND', output: 'OK' },
      { line: 8, input: ':advance 1s', output: '' },
      { line: 9, input: '2 INCR n # twice', output: '(integer) 1\n(integer) 2' },
    ]);
    expect(answersTo(example, stepsOf(example.script)).map(({ output }) => output)).toEqual(
      example.exchanges.map(({ output }) => output),
    );
  });

  test('a lesson and its examples name their views', () => {
    const blocks = ['redis', 'redis varies view=plots', 'redis View="Memory"'].map((info) =>
      fenced(info, 'PING'),
    );
    const { view, examples } = parseLesson(bindings, `---\nview: clients\n---\n# T\n${blocks.join('')}`);
    expect([view, ...examples.map(({ view }) => view)]).toEqual(['clients', undefined, 'plots', 'memory']);
    expect(examples[1].varies).toBe(true);
  });

  test('an article’s unknown view is another tool’s setting', () => {
    const { view, examples } = parseArticle(
      bindings,
      `---\nview: wide\n---\n${fenced('redis view=tabs', 'PING')}`,
      '',
    );
    expect([view, examples[0].view]).toEqual(['picture', undefined]);
  });

  test('a BOM and CRLF change nothing', () => {
    const source = sourceOf('01-strings.ru.md');
    expect(parseLesson(bindings, `\uFEFF${source.replaceAll('\n', '\r\n').trimEnd()}`)).toEqual(
      parseLesson(bindings, source),
    );
  });

  test('HTML and script links stay text', () => {
    const [{ html }] = parseLesson(bindings, '# T\n<img src=x> [a](javascript:alert(1))').parts;
    expect(html).toBe('<p>&lt;img src=x&gt; [a](javascript:alert(1))</p>\n');
  });

  test.each([
    [`# T\n${fenced('redis view=lanes', 'PING')}`, 'line 2: there is no view "lanes"; use picture, clients'],
    ['No title', 'line 1: a lesson begins with'],
    [`---\nchapter: C\n---\n# T\n${fenced('exercise', '[hnit]')}`, 'line 6: there is no section'],
    [`# T\n${fenced('timeline', 'kind: pie')}`, 'line 2: a timeline\'s kind is "lifetime" or "window"'],
    [`# T\n${fenced('timeline', 'kind: window\nkey: k\nseconds: 5')}`, 'line 2: the timeline needs "limit:"'],
    [
      `# T\n${fenced('timeline', 'kind: window\nkey: k\nseconds: 0')}`,
      'line 2: "seconds:" takes a whole number',
    ],
  ])('refuses %j', (source, message) => {
    expect(() => parseLesson(bindings, source)).toThrow(message);
  });
});

describe('an article', () => {
  const partsOf = (source) =>
    parseArticle(bindings, source, 'post').parts.map((part) => part.html ?? part.script ?? part);

  test.each([
    ['Text first\n\n## Section', 'post'],
    ['Set *off*\n===\n', 'Set off'],
    ['<!-- draft -->\n\n# The `GET` command #\ntext', 'The GET command'],
    ['\uFEFF---\r\ntitle: "Кэш: введение"\r\ntags: [a]\r\n---\r\ntext', 'Кэш: введение'],
    ["+++\ntitle = 'Hugo'\n+++\ntext", 'Hugo'],
    ['', 'post'],
  ])('takes its title from %j', (source, title) => {
    expect(parseArticle(bindings, source, 'post').title).toBe(title);
  });

  test.each(['```Redis', '~~~ redis title="a"', '```redis{1,2}', '```redis:line-numbers'])(
    'has live blocks that open with %s',
    (fence) => {
      expect(partsOf(`${fence}\n127.0.0.1:6379> PING\nPONG\n${fence.slice(0, 3)}`)).toEqual(['PING']);
    },
  );

  test('may have a block inside a list, whose numbering goes on', () => {
    expect(
      partsOf('1. one\n2. two\n   ```redis\n   PING\n   ```\n3. three').join('').replaceAll('\n', ''),
    ).toBe(
      '<ol><li>one</li><li>two</li></ol>PING<ol start="2"><li class="continued"></li><li>three</li></ol>',
    );
  });

  test('asks no other site for its images, and its links leave the lab open', () => {
    expect(
      partsOf('![a <b>](https://example.com/a.png) ![](a.png) [c](https://example.com) [d](02-ttl.ru.md)'),
    ).toEqual([
      '<p><span class="image">a &lt;b&gt;</span> <span class="image">a.png</span> ' +
        '<a href="https://example.com" target="_blank" rel="noreferrer">c</a> <a href="?lesson=ttl">d</a></p>\n',
    ]);
  });
});

test.each([
  ['02-ttl', 'KEEPTTL', 'EX 40'],
  ['12-sliding-window', '60000', '59000'],
  ['16-stream-trimming', '3600000', '3550000'],
  ['21-big-keys', '604800', '518400'],
  ['36-sessions', '1800', '1740'],
  ['39-window-edge', '10000', '9500'],
  ['52-snapshots', '900 1 60 100', '60 100 850 1'],
  ['52-snapshots', '900 1 60 100', '900 1 56 100'],
  ['53-append-only', '2000', '1000'],
  ['53-append-only', '2000', '4000'],
])('%s is not solved with its solution’s %s changed to %s', (name, right, wrong) => {
  const { parts } = parseLesson(bindings, sourceOf(`${name}.en.md`));
  const exercise = parts.find((part) => part.kind === 'exercise' && !asksForCode(part));
  const passes = (answer) => checkExercise(createEngine, exercise, answer).passed;
  expect([passes(exercise.solution), passes(exercise.solution.replace(right, wrong))]).toEqual([true, false]);
});

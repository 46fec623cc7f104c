import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { kindOf } from '../../web/playground/work/file-drop.ts';
import { storedWorkIn } from '../../web/playground/work/store.ts';
import { readWorkFile, workFileText } from '../../web/playground/work/work-file.ts';
import { readShareFragment, shareFragment } from '../../web/ui/share-link.ts';
import { HostedLab } from '../support/hosted-lab.js';

/** Files and records like these are in people's hands: they must open for ever. */
const FILE = readFileSync(new URL('../samples/version-1.kvlab', import.meta.url), 'utf8');
const RECORD = {
  version: 1,
  script: 'INCR n',
  edited: true,
  seed: 1,
  moments: [[['flow', 250]]],
  position: { moment: 1, offsetMs: 0 },
  speed: 10,
  stamp: 0.5,
};

const read = (...parts) => readWorkFile(new Blob(parts));

test('a file of version 1 replays to its position, and is written and linked as it was', async () => {
  const work = await read(FILE);
  const lab = await HostedLab.open();
  await lab.restore(work);
  expect(lab.history.notes.map(({ kind }) => kind).join()).toBe('line,line,line,flow,line,cancel,advance');
  expect(await lab.run('TTL имя\nSCARD numbers')).toEqual(['(integer) 50', '(integer) 100']);
  expect(workFileText(work)).toBe(FILE);
  expect(await readShareFragment(await shareFragment(work))).toEqual(work);
});

test('a file that an editor has saved again, under any name, is the same work', async () => {
  const resaved = `\ufeff${JSON.stringify(JSON.parse(FILE), null, 2).replaceAll('\n', '\r\n')}`;
  expect(await read(resaved)).toEqual(await read(FILE));
  expect(await kindOf(new File([resaved], 'моя работа.txt'))).toBe('work');
});

test.each([
  ['cut short', FILE.slice(0, -20), 'damaged'],
  ['empty', '', 'damaged'],
  ['in UTF-16', Buffer.from(`\ufeff${FILE}`, 'utf16le'), 'damaged'],
  ['of a later version', '{"format":"kvlab","version":2,"tape":[]}', 'newer'],
])('a file that is %s is refused', async (_, content, reason) => {
  await expect(read(content)).rejects.toMatchObject({ reason });
});

test.each([
  ['REDIS0012', 'backup', 'rdb'],
  ['VALKEY080', 'backup', 'rdb'],
  ['', 'DUMP.RDB', 'rdb'],
  ['', 'lab.KVLAB', 'work'],
  ['REDIS is not a command', 'script.redis', 'text'],
])('a file that begins %j and is named %s is taken for %s', async (head, name, kind) => {
  expect(await kindOf(new File([head], name))).toBe(kind);
});

test('a stored record of version 1 is read, and a damaged or a later one is not', () => {
  expect({ version: 1, ...storedWorkIn(RECORD) }).toEqual(RECORD);
  for (const damaged of [null, 'text', { ...RECORD, speed: NaN }, { ...RECORD, moments: [] }])
    expect(() => storedWorkIn(damaged)).toThrow('damaged');
  expect(() => storedWorkIn({ version: 2 })).toThrow('newer');
});

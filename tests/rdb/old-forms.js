// Values as older servers stored them, by name: [type, body].
import { range } from '../support/range.js';
import { bigEndian, counted, fixed, listpack, number, rawId, string, ziplist } from './format.js';

const strings = (...texts) => counted(texts.map(string));
const YEAR_2096 = 4e12;

const EVERY_ZIPLIST_ENTRY = [
  '\x00',
  '\x02ab',
  `\x41\x2c${'m'.repeat(300)}`,
  '\xf1',
  '\xfd',
  `\xfe${fixed(-100, 1)}`,
  `\xc0${fixed(-30_000, 2)}`,
  `\xf0${fixed(-8_000_000, 3)}`,
  `\xd0${fixed(2e9, 4)}`,
  `\xe0${fixed(-5e15, 8)}`,
  `\x80${bigEndian(3, 4)}end`,
];

// Entries 5-0 and 6-0; the second has its own field.
const NODE =
  string(rawId(5, 0)) + string(listpack([2, 0, 1, 'f', 0, 2, 0, 0, 'a', 4, 0, 1, 0, 1, 'g', 'b', 6]));
const PENDING = counted([rawId(5, 0) + fixed(1e12, 8) + number(2)]);
const consumers = (times) => counted([string('c') + times + counted([rawId(5, 0)])]);
const HISTORY = '\x02\x06\x00\x05\x00\x00\x00\x02';
const THIRD_STREAM =
  counted([NODE]) +
  HISTORY +
  counted([`\x01g\x05\x00\x01${PENDING}${consumers(fixed(2e12, 8) + fixed(1e12, 8))}`]);

export const OLD_FORMS = {
  'a linked list': [1, strings('a', '12', '')],
  'a long linked list': [1, strings(...range(1000, (i) => `element:${i}`))],
  'a sorted set with scores as text': [3, counted(['\x01a\x031.5', '\x01b\xfe', '\x01c\xff'])],
  'a zipmap': [9, string('\x02\x01a\x02\x00xy\x01b\x01\x027..\xff')],
  'a list as a ziplist': [10, string(ziplist(EVERY_ZIPLIST_ENTRY))],
  'a sorted set as a ziplist': [12, string(ziplist(['\x01b', '\x130.10000000000000001', '\x01a', '\xf3']))],
  'a hash as a ziplist': [13, string(ziplist(['\x01b', '\xf2', '\xf5', '\x01v']))],
  'a list of ziplists': [14, strings(ziplist(EVERY_ZIPLIST_ENTRY), ziplist([]), ziplist(['\x01z']))],
  'a stream of Redis 5': [
    15,
    `${counted([NODE])}\x02\x06\x00${counted([`\x01g\x05\x00${PENDING}${consumers(fixed(2e12, 8))}`, '\x01h\x06\x00\x00\x00', '\x01i\x05\x05\x00\x00'])}`,
  ],
  'a stream of Redis 7.2': [21, THIRD_STREAM],
  'a stream of Redis 8.6': [
    26,
    `${THIRD_STREAM}\x09\x03${counted([`\x01p${counted([`\x01m${number(YEAR_2096)}\x00`, '\x01n\x05\x00'])}`])}\x07\x02`,
  ],
  "a table with deadlines of Redis 7.4's candidates": [
    22,
    counted([`${number(YEAR_2096)}\x01a\x011`, '\x00\x01b\x012']),
  ],
  "a listpack with deadlines of Redis 7.4's candidates": [
    23,
    string(listpack(['a', 'x', YEAR_2096, 'b', 'y', 0])),
  ],
};

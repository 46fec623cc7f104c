/** Tasks that can be done in several ways. The lines here are both what is shown and what is run. */

export type WayId = 'json' | 'hash' | 'set' | 'bitmap' | 'hyperloglog' | 'keys' | 'bigHash' | 'smallHashes';
export type ActionId =
  'readField' | 'changeField' | 'readObject' | 'add' | 'count' | 'check' | 'readValue' | 'readKey';

export interface Way {
  id: WayId;
  fill: string;
  /** The key whose encoding is shown. */
  sample: string;
  /** In the order in which they run. Null if this way cannot do it. */
  actions: Partial<Record<ActionId, string[] | null>>;
}

const PROFILE = { name: 'Ada Lovelace', email: 'ada@example.com', city: 'London', role: 'admin', age: 36 };
const FIELDS_PER_BUCKET = 100;

const asJson = (profile: object): string => `'${JSON.stringify(profile)}'`;
const asFields = (profile: object): string =>
  Object.entries(profile)
    .map(([field, value]) => `${field} ${JSON.stringify(value)}`)
    .join(' ');

export const COMPARISONS = {
  object: (users: number): Way[] => [
    {
      id: 'json',
      fill: `:repeat ${users} SET json:$i ${asJson(PROFILE)}`,
      sample: 'json:1',
      actions: {
        readField: ['GET json:1'],
        changeField: ['GET json:1', `SET json:1 ${asJson({ ...PROFILE, age: 37 })}`],
        readObject: ['GET json:1'],
      },
    },
    {
      id: 'hash',
      fill: `:repeat ${users} HSET user:$i ${asFields(PROFILE)}`,
      sample: 'user:1',
      actions: {
        readField: ['HGET user:1 age'],
        changeField: ['HSET user:1 age 37'],
        readObject: ['HGETALL user:1'],
      },
    },
  ],

  uniques: (visitors: number): Way[] => [
    {
      id: 'set',
      fill: `:repeat ${visitors} SADD seen:set $i`,
      sample: 'seen:set',
      actions: { count: ['SCARD seen:set'], add: ['SADD seen:set 42'], check: ['SISMEMBER seen:set 42'] },
    },
    {
      id: 'bitmap',
      fill: `:repeat ${visitors} SETBIT seen:bits $i 1`,
      sample: 'seen:bits',
      actions: {
        count: ['BITCOUNT seen:bits'],
        add: ['SETBIT seen:bits 42 1'],
        check: ['GETBIT seen:bits 42'],
      },
    },
    {
      id: 'hyperloglog',
      fill: `:repeat ${visitors} PFADD seen:hll $i`,
      sample: 'seen:hll',
      actions: { count: ['PFCOUNT seen:hll'], add: ['PFADD seen:hll 42'], check: null },
    },
  ],

  layout: (values: number): Way[] => [
    {
      id: 'keys',
      fill: `:repeat ${values} SET item:$i abcdefgh`,
      sample: 'item:142',
      actions: { readValue: ['GET item:142'], readKey: ['GET item:142'] },
    },
    {
      id: 'bigHash',
      fill: `:repeat ${values} HSET items $i abcdefgh`,
      sample: 'items',
      actions: { readValue: ['HGET items 142'], readKey: ['HGETALL items'] },
    },
    {
      id: 'smallHashes',
      fill: `:repeat ${values / FIELDS_PER_BUCKET} EVAL "for f = 0, ${FIELDS_PER_BUCKET - 1} do redis.call('HSET', KEYS[1], f, 'abcdefgh') end" 1 items:$i`,
      sample: 'items:1',
      actions: { readValue: ['HGET items:1 42'], readKey: ['HGETALL items:1'] },
    },
  ],
};

export type ComparisonId = keyof typeof COMPARISONS;

/** The way as a script for the editor. */
export function scriptOf({ fill, sample, actions }: Way): string {
  const lines = Object.values(actions).flatMap((commands) => commands ?? []);
  return [fill, `MEMORY USAGE ${sample} SAMPLES 0`, ...lines].join('\n');
}

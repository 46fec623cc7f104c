import { messages } from '../../ui/language.js';

/** The names of the figures in an Inspection's `layout`. */
export const layoutWords = messages<Record<string, string>>({
  en: {
    buckets: 'buckets',
    rehashBuckets: 'buckets after rehashing',
    nodes: 'nodes',
    radixNodes: 'radix tree nodes',
    groups: 'consumer groups',
    levels: 'levels',
    listpackBytes: 'listpack bytes',
    integerBytes: 'bytes per integer',
    spareBytes: 'spare bytes',
  },
  ru: {
    buckets: 'бакетов',
    rehashBuckets: 'бакетов после рехеширования',
    nodes: 'узлов',
    radixNodes: 'узлов префиксного дерева',
    groups: 'групп потребителей',
    levels: 'уровней',
    listpackBytes: 'байт в listpack',
    integerBytes: 'байт на число',
    spareBytes: 'байт в запасе',
  },
});

/** What an Item's name and value are, by the key's type. */
export const itemHeadings = messages<Record<string, string[]>>({
  en: {
    string: ['offset', 'bytes'],
    hash: ['field', 'value'],
    list: ['index', 'element'],
    set: ['member'],
    zset: ['member', 'score'],
    stream: ['id', 'fields and values'],
  },
  ru: {
    string: ['смещение', 'байты'],
    hash: ['поле', 'значение'],
    list: ['индекс', 'элемент'],
    set: ['элемент'],
    zset: ['элемент', 'score'],
    stream: ['id', 'поля и значения'],
  },
});

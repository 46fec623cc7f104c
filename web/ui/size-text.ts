import type { Size } from '../core/types.js';
import { formatCount, messages, plural } from './language.js';

type Counted = (count: number) => string;

/** `forms` is 'one|many' or 'one|few|many'. */
function counted(forms: string, tail = ''): Counted {
  const [one = '', few = '', many = few] = forms.split('|');
  return (count) => `${plural(count, { one, few, many })} ${tail}`.trimEnd();
}

const ELEMENTS = 'element|elements';
const RU_ELEMENTS = 'элемент|элемента|элементов';

export const sizeWords = messages<Record<'lengths' | 'quantities', Record<string, Counted>>>({
  en: {
    lengths: {
      string: counted('byte|bytes', 'in the string'),
      hash: counted('field|fields', 'in the hash'),
      list: counted(ELEMENTS, 'in the list'),
      set: counted('member|members', 'in the set'),
      zset: counted('member|members', 'in the sorted set'),
      stream: counted('entry|entries', 'in the stream'),
    },
    quantities: {
      'key-length': counted(ELEMENTS, 'in the key'),
      'keys-given': counted('key|keys', 'given'),
      'items-given': counted('item|items', 'given'),
      'keys-in-database': counted('key|keys', 'in the database'),
      returned: counted(ELEMENTS, 'returned'),
      removed: counted(ELEMENTS, 'removed'),
      added: counted(ELEMENTS, 'added'),
      skipped: counted(ELEMENTS, 'skipped'),
      scanned: counted(ELEMENTS, 'scanned'),
      bytes: counted('byte|bytes'),
      'smallest-input': counted(ELEMENTS, 'in the smallest input'),
      'total-input': counted(ELEMENTS, 'in all the inputs'),
      'result-length': counted(ELEMENTS, 'in the result'),
      count: counted(ELEMENTS, 'asked for'),
      'first-input': counted(ELEMENTS, 'in the first input'),
      pending: counted('entry|entries', 'not yet acknowledged'),
      'keys-removed': counted('key|keys', 'removed'),
      'watched-keys': counted('key|keys', 'watched or waited for'),
      clients: counted('client|clients'),
      receivers: counted('subscriber|subscribers', 'reached'),
      channels: counted('channel|channels'),
      patterns: counted('pattern|patterns'),
      queued: counted('command|commands', 'in the transaction'),
      functions: counted('function|functions'),
      scripts: counted('script|scripts'),
    },
  },
  ru: {
    lengths: {
      string: counted('байт|байта|байт', 'в строке'),
      hash: counted('поле|поля|полей', 'в хеше'),
      list: counted(RU_ELEMENTS, 'в списке'),
      set: counted(RU_ELEMENTS, 'в множестве'),
      zset: counted(RU_ELEMENTS, 'в упорядоченном множестве'),
      stream: counted('запись|записи|записей', 'в потоке'),
    },
    quantities: {
      'key-length': counted(RU_ELEMENTS, 'в ключе'),
      'keys-given': counted('ключ|ключа|ключей', 'в команде'),
      'items-given': counted(RU_ELEMENTS, 'в команде'),
      'keys-in-database': counted('ключ|ключа|ключей', 'в базе'),
      returned: counted(RU_ELEMENTS, 'в ответе'),
      removed: counted('элемент удалён|элемента удалено|элементов удалено'),
      added: counted('элемент добавлен|элемента добавлено|элементов добавлено'),
      skipped: counted('элемент пропущен|элемента пропущено|элементов пропущено'),
      scanned: counted('элемент просмотрен|элемента просмотрено|элементов просмотрено'),
      bytes: counted('байт|байта|байт'),
      'smallest-input': counted(RU_ELEMENTS, 'в наименьшем из исходных ключей'),
      'total-input': counted(RU_ELEMENTS, 'во всех исходных ключах'),
      'result-length': counted(RU_ELEMENTS, 'в результате'),
      count: counted('элемент запрошен|элемента запрошено|элементов запрошено'),
      'first-input': counted(RU_ELEMENTS, 'в первом из исходных ключей'),
      pending: counted('запись|записи|записей', 'без подтверждения'),
      'keys-removed': counted('ключ удалён|ключа удалено|ключей удалено'),
      'watched-keys': counted('ключ|ключа|ключей', 'под WATCH или в ожидании'),
      clients: counted('клиент|клиента|клиентов'),
      receivers: counted('получатель|получателя|получателей'),
      channels: counted('канал|канала|каналов'),
      patterns: counted('шаблон|шаблона|шаблонов'),
      queued: counted('команда|команды|команд', 'в транзакции'),
      functions: counted('функция|функции|функций'),
      scripts: counted('скрипт|скрипта|скриптов'),
    },
  },
});

/** Such as 'N = 3 fields in the hash'. `keyType` is the type of the command's first key. */
export function sizeText({ symbol, quantity, value }: Size, keyType = ''): string {
  const { lengths, quantities } = sizeWords();
  const words = (quantity === 'key-length' ? lengths[keyType] : undefined) ?? quantities[quantity];
  return `${symbol} = ${(words ?? formatCount)(value)}`;
}

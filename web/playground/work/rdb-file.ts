import { html, type TemplateResult } from 'lit';
import type { RdbFault, RdbSummary } from '../../core/rdb.js';
import { formatCount, messages, plural } from '../../ui/language.js';
import type { WorkerSession } from '../../worker/worker-session.js';
import type { Banner } from '../frame/banners.js';
import { download } from './download.js';
import { openIcon, saveIcon } from './file-buttons.js';

const MAX_MIB = 128;

const words = messages({
  en: {
    open: 'Load dump.rdb',
    openHint: 'Replace all keys by those of an RDB file. You can also drop it on the page.',
    save: 'Download dump.rdb',
    saveHint: 'Download all keys as an RDB file, which Redis loads',
    deadlines: (now: string) =>
      `The file’s deadlines are by the lab’s clock, which reads ${now}. A server with today’s date drops the keys and fields whose deadline has passed.`,
    loaded: (name: string, keys: number) => `${name}: ${plural(keys, { one: 'key', many: 'keys' })} loaded.`,
    writer: (writer: string) => `Written by ${writer}.`,
    libraries: (count: number) => `Libraries of functions: ${formatCount(count)}.`,
    elsewhere: (count: number) => `Keys outside db0, which SELECT shows: ${formatCount(count)}.`,
    expiredKeys: (count: number, now: string) =>
      `Left out, as already expired by the lab’s clock (${now}): ${plural(count, { one: 'key', many: 'keys' })}.`,
    expiredFields: (count: number) => `Hash fields that have already expired: ${formatCount(count)}.`,
    countdown: (now: string, saved: string) =>
      `TTLs count from the lab’s clock, ${now}; the file was saved at ${saved}.`,
    modules: (names: string) => `Passed over: the data of the modules ${names}.`,
    tooLarge: (name: string) =>
      `${name} was not loaded: it is larger than ${MAX_MIB} MiB. kvlab run --load takes more.`,
    unreadable: (name: string) => `${name} could not be read.`,
    refused: (name: string, why: string, place: string) =>
      `${name} was not loaded, and the lab is as it was: ${why}. ${place}:`,
    place: (offset: number, key: string | null) =>
      `At byte ${offset}${key === null ? '' : `, in the key “${key}”`}`,
    reasons: {
      'not-rdb': 'it is not an RDB file',
      version: 'its version is not supported',
      truncated: 'it is cut short',
      corrupt: 'it is corrupt',
      checksum: 'its checksum is wrong',
      module: 'it holds a module’s type',
      unsupported: 'it holds something that kvlab lacks',
      library: 'a library of functions does not load',
      'too-large': 'it holds too much',
    } satisfies Record<RdbFault['reason'], string>,
  },
  ru: {
    open: 'Загрузить dump.rdb',
    openHint: 'Заменить все ключи ключами из файла RDB. Его можно и перетащить на страницу.',
    save: 'Скачать dump.rdb',
    saveHint: 'Скачать все ключи файлом RDB, который загрузит Redis',
    deadlines: (now) =>
      `Сроки в файле отсчитаны по часам лаборатории, а на них ${now}. Сервер с сегодняшней датой отбросит ключи и поля, чей срок уже прошёл.`,
    loaded: (name, keys) => `${name}: загружено ключей — ${formatCount(keys)}.`,
    writer: (writer) => `Файл записал ${writer}.`,
    libraries: (count) => `Библиотек функций: ${formatCount(count)}.`,
    elsewhere: (count) => `Ключей вне db0 (их покажет SELECT): ${formatCount(count)}.`,
    expiredKeys: (count, now) =>
      `Пропущено ключей, уже истёкших по часам лаборатории (${now}): ${formatCount(count)}.`,
    expiredFields: (count) => `Уже истёкших полей в хешах: ${formatCount(count)}.`,
    countdown: (now, saved) =>
      `TTL отсчитываются по часам лаборатории, на которых ${now}; файл сохранён ${saved}.`,
    modules: (names) => `Пропущены данные модулей: ${names}.`,
    tooLarge: (name) =>
      `Файл ${name} не загружен: он больше ${MAX_MIB} МиБ. Такие загружает kvlab run --load.`,
    unreadable: (name) => `Не удалось прочитать файл ${name}.`,
    refused: (name, why, place) => `Файл ${name} не загружен, лаборатория не изменилась: ${why}. ${place}:`,
    place: (offset, key) => `Байт ${offset}${key === null ? '' : `, ключ «${key}»`}`,
    reasons: {
      'not-rdb': 'это не файл RDB',
      version: 'его версия не поддерживается',
      truncated: 'он обрезан',
      corrupt: 'он повреждён',
      checksum: 'не сходится контрольная сумма',
      module: 'в нём есть тип из модуля',
      unsupported: 'в нём есть то, чего нет в kvlab',
      library: 'не загружается библиотека функций',
      'too-large': 'в нём слишком много данных',
    },
  },
});

/** A file may claim any time, and this never throws. */
const utc = (time: number): string => `${new Date(time).toLocaleString('sv', { timeZone: 'UTC' })} UTC`;

function loadedBanner(name: string, summary: RdbSummary, inFirstDatabase: number, now: number): Banner {
  const { keys, writer, libraries, expiredKeys, expiredFields, skippedModules, savedAt } = summary;
  const text = words();
  const sentences = [
    text.loaded(name, keys),
    writer !== null && text.writer(writer),
    keys > inFirstDatabase && text.elsewhere(keys - inFirstDatabase),
    libraries > 0 && text.libraries(libraries),
    expiredKeys > 0 && text.expiredKeys(expiredKeys, utc(now)),
    expiredFields > 0 && text.expiredFields(expiredFields),
    savedAt !== null && savedAt > now && text.countdown(utc(now), utc(savedAt)),
    skippedModules.length > 0 && text.modules(skippedModules.join(', ')),
  ];
  const whole = expiredKeys + expiredFields + skippedModules.length === 0;
  return { tone: whole ? 'info' : 'warn', text: sentences.filter(Boolean).join(' ') };
}

/** Gives what there is to say about it; null if the engine died of it, which has a message of its own. */
export async function loadRdbFile(session: WorkerSession, file: File): Promise<(() => Banner) | null> {
  const { name } = file;
  if (file.size > MAX_MIB * 2 ** 20) return () => ({ tone: 'warn', text: words().tooLarge(name) });
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes) return () => ({ tone: 'warn', text: words().unreadable(name) });
  const result = await session.loadRdb(name, new Uint8Array(bytes));
  if (!result) return null;
  if ('reason' in result) {
    const { reason, offset, key, detail } = result;
    return () => ({
      tone: 'warn',
      text: words().refused(name, words().reasons[reason], words().place(offset, key)),
      cause: detail,
    });
  }
  const { now } = session.status;
  const { total } = await session.keys({ limit: 1 });
  return () => loadedBanner(name, result, total, now);
}

/** Gives a warning if a server with the real time would find the file's deadlines in its past. */
export async function saveRdbFile(session: WorkerSession): Promise<(() => Banner) | null> {
  download(await session.saveRdb(), 'dump.rdb');
  const { now } = session.status;
  return now < Date.now() ? () => ({ tone: 'info', text: words().deadlines(utc(now)) }) : null;
}

function askToSave({ target }: Event): void {
  target?.dispatchEvent(new Event('save-rdb', { bubbles: true }));
}

/** They emit `open-file` and `save-rdb`. */
export const rdbButtons = (): TemplateResult => html`
  <div class="rdb-buttons">
    <span aria-hidden="true">RDB</span> ${openIcon(words().open, words().openHint)}
    ${saveIcon(words().save, words().saveHint, askToSave)}
  </div>
`;

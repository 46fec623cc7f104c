import { messages } from '../../ui/language.js';
import { MAX_LINKED_BYTES } from '../../ui/share-link.js';
import { MAX_WORK_FILE_BYTES } from './work-file.js';

const LINK_MIB = MAX_LINKED_BYTES / 2 ** 20;
const FILE_MIB = MAX_WORK_FILE_BYTES / 2 ** 20;

export const words = messages({
  en: {
    visiting: 'This work was shared with you. Your own is untouched.',
    asSent: 'Undo my changes',
    back: 'Back to my work',
    link: {
      damaged: 'This link is damaged, perhaps cut short when it was copied. Ask for it again, or for a file.',
      newer: 'This link was made by a newer version of kvlab. Keep it, and open it in an up-to-date copy.',
      'too-large': `This link was not opened: it unpacks to more than ${LINK_MIB} MiB. Ask for a file instead.`,
      missing: 'This address names a file that was opened in another browser. Open the file itself.',
    },
    file: {
      damaged: (name: string) => `${name} was not opened: it is damaged, or is not a .kvlab file in UTF-8.`,
      newer: (name: string) => `${name} was not opened: it was made by a newer version of kvlab.`,
      'too-large': (name: string) => `${name} was not opened: it is larger than ${FILE_MIB} MiB.`,
    },
    stored: {
      damaged: 'The work that was saved here is damaged.',
      newer: 'The work here was saved by a newer version of kvlab.',
      fatal: 'The work that was saved here cannot be replayed.',
    },
    notSaving: 'It is kept as it is, so what you do now is not being saved.',
    downloadStored: 'Download it',
    setAside: 'Set it aside, and save again',
    refused: 'The browser does not let this page save your work. Use Share to keep it.',
  },
  ru: {
    visiting: 'Этой работой с вами поделились. Ваша собственная не затронута.',
    asSent: 'Отменить мои правки',
    back: 'К моей работе',
    link: {
      damaged:
        'Ссылка повреждена: возможно, её скопировали не целиком. Попросите её ещё раз или попросите файл.',
      newer: 'Ссылка создана более новой версией kvlab. Сохраните её и откройте в свежей версии.',
      'too-large': `Ссылка не открыта: в распакованном виде она больше ${LINK_MIB} МиБ. Попросите прислать файл.`,
      missing: 'Этот адрес указывает на файл, открытый в другом браузере. Откройте сам файл.',
    },
    file: {
      damaged: (name) => `Файл ${name} не открыт: он повреждён или это не файл .kvlab в UTF-8.`,
      newer: (name) => `Файл ${name} не открыт: он создан более новой версией kvlab.`,
      'too-large': (name) => `Файл ${name} не открыт: он больше ${FILE_MIB} МиБ.`,
    },
    stored: {
      damaged: 'Сохранённая здесь работа повреждена.',
      newer: 'Эту работу сохранила более новая версия kvlab.',
      fatal: 'Сохранённую здесь работу не удаётся воспроизвести.',
    },
    notSaving: 'Она оставлена как есть, поэтому новые действия не сохраняются.',
    downloadStored: 'Скачать её',
    setAside: 'Отложить и снова сохранять',
    refused: 'Браузер не даёт странице сохранять вашу работу. Чтобы не потерять её, нажмите «Поделиться».',
  },
});

import { inert } from '../../ui/console-text.js';
import { messages } from '../../ui/language.js';

const MAX_MEGABYTES = 16;

const words = messages({
  en: {
    tooLarge: (name: string, limit: number) => `${name} was not opened: it is larger than ${limit} MB.`,
    notText: (name: string) =>
      `${name} was not opened: it is not UTF-8 text. Save it as UTF-8 and try again.`,
    unreadable: (name: string) => `${name} could not be read.`,
  },
  ru: {
    tooLarge: (name: string, limit: number) => `Файл ${name} не открыт: он больше ${limit} МБ.`,
    notText: (name: string) =>
      `Файл ${name} не открыт: это не текст в UTF-8. Сохраните его в UTF-8 и повторите.`,
    unreadable: (name: string) => `Не удалось прочитать файл ${name}.`,
  },
});

/** A refusal is a function, so that it is worded in the language of the moment. */
export async function readScript(
  file: File,
  megabytes = MAX_MEGABYTES,
): Promise<{ script: string } | { refusal: () => string }> {
  const refuse = (cause: keyof ReturnType<typeof words>) => ({
    refusal: () => words()[cause](inert(file.name), megabytes),
  });
  if (file.size > megabytes * 2 ** 20) return refuse('tooLarge');
  try {
    const script = new TextDecoder('utf-8', { fatal: true }).decode(await file.arrayBuffer());
    // No script has a zero byte, and UTF-16 with no byte order mark would pass for UTF-8 that is full of them.
    return script.includes('\0') ? refuse('notText') : { script };
  } catch (error) {
    return refuse(error instanceof TypeError ? 'notText' : 'unreadable');
  }
}

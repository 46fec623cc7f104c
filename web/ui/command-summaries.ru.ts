/** By `CommandDoc.name`. */
export const RUSSIAN_SUMMARIES: Readonly<Record<string, string>> = {
  GET: 'Значение строки.',
  SET: 'Записывает строку, при желании с условием и сроком жизни.',
};

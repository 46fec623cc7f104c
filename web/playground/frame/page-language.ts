import { setLanguage, type Language } from '../../ui/language.js';

export const LANGUAGES: Record<Language, string> = { en: 'English', ru: 'Русский' };

const isLanguage = (code: string): code is Language => Object.hasOwn(LANGUAGES, code);

function show(language: Language): void {
  document.documentElement.lang = language;
  setLanguage(language);
}

/** The address's `lang`, or else the first of the browser's languages that the page speaks. */
export function showPreferredLanguage(): void {
  const wanted = [new URLSearchParams(location.search).get('lang') ?? '', ...navigator.languages];
  show(wanted.map((tag) => tag.toLowerCase().replace(/-.*/, '')).find(isLanguage) ?? 'en');
}

/** Keeps the choice in the address, so that a reload or a copied link has it too. */
export function chooseLanguage(language: Language): void {
  const address = new URL(location.href);
  address.searchParams.set('lang', language);
  history.replaceState(history.state, '', address);
  show(language);
}

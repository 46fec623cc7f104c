import catalogues from '#languages/page';
import words from '#words/page/app';
import { loadLanguage, setLanguage, type Language } from '../../ui/language.js';
import { loadCourse } from '../lessons/catalog.js';

let wanted: Language | undefined;

/** False if it cannot be loaded. A later choice is not undone by an earlier one that loads more slowly. */
export async function showLanguage(language: Language): Promise<boolean> {
  wanted = language;
  const loaded = await Promise.all([loadLanguage(language, catalogues), loadCourse(language)]).catch(
    () => null,
  );
  if (loaded && wanted === language) {
    document.documentElement.lang = language;
    setLanguage(language);
    document.title = words().title;
  }
  return loaded !== null;
}

/** So that a reload or a copied link has the choice too. */
export function keepInAddress(language: Language): void {
  const address = new URL(location.href);
  address.searchParams.set('lang', language);
  history.replaceState(history.state, '', address);
}

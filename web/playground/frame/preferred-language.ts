import { firstSpoken, type Language } from '../../ui/language.js';

/** The address's `lang`, or else the first of the browser's languages that the page speaks. */
export const preferredLanguage = (): Language =>
  firstSpoken([new URLSearchParams(location.search).get('lang') ?? '', ...navigator.languages]);

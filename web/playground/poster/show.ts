import { preferredLanguage } from '../frame/preferred-language.js';

/** On a first visit to the page's bare address, which leads to the demo. */
export function showPoster(): void {
  const isBare = location.hash === '' && !new URLSearchParams(location.search).has('lesson');
  const isReturning = 'serviceWorker' in navigator && navigator.serviceWorker.controller !== null;
  if (isBare && !isReturning)
    document.querySelector(`.poster[lang="${preferredLanguage()}"]`)?.removeAttribute('hidden');
}

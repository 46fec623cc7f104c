/** A script of its own, run before the page's, which an old browser may not even be able to parse. */
import { browserNeeds, isBrowserSupported } from '../ui/browser-support.js';
import { showPoster } from './poster/show.js';

if (isBrowserSupported) {
  showPoster();
} else {
  const message = document.createElement('main');
  message.setAttribute('role', 'alert');
  message.style.cssText = 'max-width: 36em; margin: 20vh auto 0; padding: 0 1em; font: 16px/1.5 sans-serif';
  message.append(...browserNeeds());
  document.querySelector('kv-app')?.replaceWith(message);
}

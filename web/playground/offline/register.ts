/** Has the site kept for visits without a network. Called once the lab is up, so as not to slow the first one. */
export async function keepOffline(): Promise<void> {
  // kvlab.html needs nothing more, and a page without HTTPS is allowed no service worker.
  if ('packedFile' in self || !('serviceWorker' in navigator)) return;
  try {
    await navigator.serviceWorker.register('sw.js');
    navigator.serviceWorker.controller?.postMessage({ opened: import.meta.url });
  } catch {
    // The browser's settings forbid it, or its storage is full. The page works all the same while it is online.
  }
}

/** Has the site kept for visits without a network. Called once the lab is up, so as not to slow the first one. */
export async function keepOffline(): Promise<void> {
  // kvlab.html needs nothing more, and a page without HTTPS is allowed no service worker.
  if ('packedFile' in self || !('serviceWorker' in navigator)) return;
  try {
    const registration = await navigator.serviceWorker.register('sw.js');
    const { controller } = navigator.serviceWorker;
    if (!controller) return;
    controller.postMessage({ opened: import.meta.url });
    // Left to itself, a browser may put off looking for a new version.
    await registration.update();
  } catch {
    // There is no network, or the browser's settings forbid it. The page works all the same.
  }
}

/** Loads the widget into a built page. Browsers refuse modules to a page that was opened from disk. */
const script = document.createElement('script');
const fromDisk = location.protocol === 'file:';
if (!fromDisk) script.type = 'module';
const file = fromDisk ? 'kvlab-widget.standalone.js' : 'kvlab-widget.js';
script.src = new URL(file, (document.currentScript as HTMLScriptElement).src).href;
document.head.append(script);

export {};

/** The start of kvlab.html: unpacks the playground's files, which scripts/lib/offline.js has put in the page. */

export interface PackedSite {
  script: string;
  styles: string;
  /** Each module's data: address, by its file's name. */
  wasm: Record<string, string>;
  /** Each worker's source, by its file's name. */
  workers: Record<string, string>;
}

const packed = await fetch(document.getElementById('packed')!.textContent.trim());
const site = (await new Response(
  packed.body!.pipeThrough(new DecompressionStream('gzip')),
).json()) as PackedSite;

const addresses = new Map(
  Object.entries(site.workers).map(([name, source]) => [
    name,
    URL.createObjectURL(new Blob([source], { type: 'text/javascript' })),
  ]),
);
// The build turns each reference to a file into a call of this.
Object.assign(self, { packedFile: (name: string) => addresses.get(name) ?? site.wasm[name] });

document.head.append(
  Object.assign(document.createElement('style'), { textContent: site.styles }),
  Object.assign(document.createElement('script'), { type: 'module', textContent: site.script }),
);

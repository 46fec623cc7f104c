/** Where an article's links and images lead once it is a page. */
import { createHash } from 'node:crypto';
import { readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { unescape } from 'node:querystring';
import { causeOf } from '../usage-error.js';
import { addressFrom } from './layout.js';
import type { Remarks } from './remarks.js';

const IMAGE = /\.(png|jpe?g|gif|webp|avif|svg|bmp)$/i;
const MOST_IMAGE_MIB = 64;

export const isExternal = (address: string): boolean => /^([a-z][a-z\d+.-]*:|\/\/)/i.test(address);

/** macOS may list a file's й as two characters, where a link to it has one. */
export const sourceKey = (path: string): string => resolve(path).normalize();

export interface Site {
  /** The folder that holds all the sources; an address that begins with / starts there. */
  root: string;
  /** Their paths in the site, by the `sourceKey` of their sources. */
  pages: ReadonlyMap<string, string>;
  /** By their paths in the site. */
  images: Map<string, Buffer>;
}

function readImage(file: string): Buffer {
  // A name or a link in somebody else's article must not get a private file published.
  if (![file, realpathSync(file)].every((name) => IMAGE.test(name))) {
    throw new Error('it is not a PNG, JPEG, GIF, WebP, AVIF, SVG or BMP file');
  }
  const facts = statSync(file);
  if (!facts.isFile()) throw new Error('it is not a regular file');
  if (facts.size > MOST_IMAGE_MIB * 2 ** 20) throw new Error(`an image is limited to ${MOST_IMAGE_MIB} MiB`);
  return readFileSync(file);
}

export class References {
  constructor(
    private readonly site: Site,
    /** An absolute path. */
    private readonly source: string,
    private readonly page: string,
    private readonly remarks: Remarks,
  ) {}

  link(address: string, line: number): string {
    if (isExternal(address) || /^([#?/]|$)/.test(address)) return address;
    const { file, suffix } = this.#locate(address);
    const target = this.site.pages.get(sourceKey(file));
    if (target !== undefined) return addressFrom(this.page, target) + suffix;
    if (IMAGE.test(file)) return this.image(address, line) ?? address;
    if (!/\.html?$/i.test(file)) this.remarks.warn(line, `${unescape(address)} is not part of the site`);
    return address;
  }

  /** Takes a local image into the site. Undefined if it cannot be had. */
  image(address: string, line: number): string | undefined {
    const { file, suffix } = this.#locate(address);
    try {
      const bytes = readImage(file);
      // Two folders may each have a diagram.png, and a changed one must not come from a cache.
      const path = `images/${createHash('sha256').update(bytes).digest('hex').slice(0, 8)}-${basename(file)}`;
      this.site.images.set(path, bytes);
      return addressFrom(this.page, path) + suffix;
    } catch (error) {
      this.remarks.fault(line, `cannot copy the image ${unescape(address)}: ${causeOf(error)}`);
      return undefined;
    }
  }

  #locate(address: string): { file: string; suffix: string } {
    const end = address.search(/[?#]|$/);
    const path = unescape(address.slice(0, end)).replaceAll('\\', '/');
    const file = path.startsWith('/') ? join(this.site.root, path) : resolve(dirname(this.source), path);
    return { file, suffix: address.slice(end) };
  }
}

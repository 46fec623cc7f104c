import { measureSizes } from '../../../scripts/lib/sizes.js';
import { report } from './measure.js';

export async function measureDownloads() {
  for (const { what, bytes, most } of await measureSizes())
    report(`${what}, KB; budget`, bytes / 1000, most / 1000, { most: 1 });
}

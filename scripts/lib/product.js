import { buildPackage, buildSite } from './bundle.js';
import { buildWasm } from './cmake.js';
import { buildNotices } from './notices.js';
import { ensurePackages } from './packages.js';

/** The steps from a fresh clone to a complete dist/, in order. */
export const parts = {
  packages: ensurePackages,
  engine: buildWasm,
  package: buildPackage,
  site: buildSite,
  notices: buildNotices,
};

export async function buildProduct() {
  for (const build of Object.values(parts)) await build();
}

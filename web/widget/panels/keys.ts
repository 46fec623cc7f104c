import { html, nothing, type TemplateResult } from 'lit';
import words from '#words/widget/panels';
import { keyPattern } from '../../core/assist/index.js';
import type { ListedKey } from '../../core/engine-types.js';
import { lengthText, memoryText } from '../../ui/key-facts.js';
import { keyName } from '../../ui/key-name.js';
import { ttlBar } from '../../ui/ttl-bar.js';
import type { Session } from '../../worker/session.js';
import type { KeyPlace } from './needs.js';

const MAX_KEYS = 50;

export interface KeyRows {
  /** `key` is missing if it is gone. */
  rows: (KeyPlace & { key?: ListedKey })[];
  omitted: number;
}

/** The first keys of each database of each node. */
export async function allKeys(session: Session): Promise<KeyRows> {
  const { nodes } = session.status;
  const places: Omit<KeyPlace, 'name'>[] = [];
  for (const where of nodes.length > 1 ? nodes.map(({ name }) => ({ node: name })) : [{}])
    for (const db of await session.query('databases', where)) places.push({ ...where, db });
  const limit = Math.floor(MAX_KEYS / Math.max(places.length, 1));
  const found: KeyRows = { rows: [], omitted: 0 };
  for (const place of places) {
    const { keys, total } = await session.query('keys', { ...place, limit });
    found.rows.push(...keys.map((key) => ({ ...place, name: key.name, key })));
    found.omitted += total - keys.length;
  }
  return found;
}

export async function namedKeys(session: Session, places: KeyPlace[]): Promise<KeyRows> {
  const rows = places.map(async ({ node, db, name }) => {
    // Without its last star, the pattern fits the name alone.
    const { keys } = await session.query('keys', {
      node,
      db,
      pattern: keyPattern(name).slice(0, -1),
      limit: 1,
    });
    return { node, db, name, key: keys[0] };
  });
  return { rows: await Promise.all(rows), omitted: 0 };
}

/** `nameCell` may make a button of a key's name. */
export function keyTable(
  { rows, omitted }: KeyRows,
  nameCell: (place: KeyPlace) => TemplateResult = ({ name }) => keyName(name),
): TemplateResult {
  if (rows.length === 0) return html`<span class="muted">${words().noKeys}</span>`;
  const namesDatabases = rows.some(({ db }) => db !== 0);
  const row = ({ key, ...place }: KeyRows['rows'][number]): TemplateResult =>
    html`<tr class=${key?.ttlMs === null && !key.expired ? '' : 'has-ttl'}>
      <th scope="row">
        ${place.node && html`<span class="badge">${place.node}</span>`}
        ${namesDatabases ? html`<span class="badge">db${place.db}</span>` : nothing} ${nameCell(place)}
      </th>
      <td>${key?.type}</td>
      <td>${key?.encoding}</td>
      <td>${key && lengthText(key)}</td>
      <td>${key && memoryText(key.bytes)}</td>
      <td class="ttl"><div>${key ? ttlBar(key) : words().gone}</div></td>
    </tr>`;
  return html`<div class="scroller" tabindex="0">
    <table>
      <thead>
        <tr>
          ${words().columns.map((name) => html`<th scope="col">${name}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(row)}
      </tbody>
    </table>
    ${omitted > 0 ? html`<span class="muted">${words().moreKeys({ count: omitted })}</span>` : nothing}
  </div>`;
}

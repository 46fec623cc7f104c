import { html, nothing, type TemplateResult } from 'lit';
import type { Expiration, LabStatus } from '../../core/engine-types.js';
import { formatClock } from '../../ui/format.js';
import { keyName } from '../../ui/key-name.js';
import { formatCount, messages } from '../../ui/language.js';

const words = messages({
  en: {
    title: 'Expiry',
    passive: 'passive',
    active: 'active',
    off: 'off',
    explanation:
      'Passive expiry frees an expired key when a command touches it. Active expiry looks for such keys in the background, every 100 ms.',
    turnOff: 'To turn it off:',
    turnOn: 'It is off now. To turn it on:',
    freed: { passive: 'freed when a command touched it', active: 'freed by active expiry' },
  },
  ru: {
    title: 'Удалено по TTL',
    passive: 'пассивно',
    active: 'активно',
    off: 'выкл.',
    explanation:
      'Пассивно истёкший ключ удаляется, когда к нему обращается команда. Активно — фоновой очисткой, которая ищет такие ключи каждые 100 мс.',
    turnOff: 'Выключить её:',
    turnOn: 'Сейчас она выключена. Включить:',
    freed: { passive: 'удалён при обращении', active: 'удалён фоновой очисткой' },
  },
});

/** How many keys each of the two mechanisms has freed, and the last of them; opens to the rest. */
export function expirySummary({ expired, activeExpiry, startedAt }: LabStatus): TemplateResult {
  const line = ({ key, db, at, mechanism }: Expiration): TemplateResult =>
    html`<span class="expiration"
      >${formatClock(at - startedAt)} ${keyName(key)}${db > 0 ? ` (db${db})` : ''}
      ${words().freed[mechanism]}</span
    >`;
  const [latest, ...earlier] = expired.recent.toReversed();
  return html`
    <details class="expiry">
      <summary>
        ${words().title}: ${words().passive} <b>${formatCount(expired.passive)}</b> ·
        ${words().active}&nbsp;<b>${formatCount(expired.active)}</b>
        ${activeExpiry ? nothing : html`<span class="expiry-off">${words().off}</span>`}
        ${latest && line(latest)}
      </summary>
      <div tabindex="0">
        ${earlier.map(line)}
        <p>
          ${words().explanation} ${activeExpiry ? words().turnOff : words().turnOn}
          <code>DEBUG SET-ACTIVE-EXPIRE ${activeExpiry ? 0 : 1}</code>
        </p>
      </div>
    </details>
  `;
}

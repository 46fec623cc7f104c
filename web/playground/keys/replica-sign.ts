import { html, nothing } from 'lit';
import type { LabStatus } from '../../core/engine-types.js';
import { formatDuration } from '../../ui/format.js';
import { messages, plural } from '../../ui/language.js';

const words = messages({
  en: {
    replica: 'Replica',
    model: 'a teaching model',
    lag: (duration: string) => `lag ${duration}`,
    pending: (count: number) => `${plural(count, { one: 'write', many: 'writes' })} behind`,
    caughtUp: 'caught up',
  },
  ru: {
    replica: 'Реплика',
    model: 'учебная модель',
    lag: (duration) => `задержка ${duration}`,
    pending: (count) => `отстаёт на ${plural(count, { one: 'запись', few: 'записи', many: 'записей' })}`,
    caughtUp: 'не отстаёт',
  },
});

export function replicaSign({ replica }: LabStatus): unknown {
  if (!replica) return nothing;
  const { lagMs, pending } = replica;
  return html`<p class="keys-remark replica">
    ${words().replica} (${words().model}): ${words().lag(formatDuration(lagMs))} ·
    <b class=${pending > 0 ? 'behind' : ''}>${pending > 0 ? words().pending(pending) : words().caughtUp}</b>
  </p>`;
}

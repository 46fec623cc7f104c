import { html, type TemplateResult } from 'lit';
import words from '#words/page/views';

const ICONS = {
  picture: 'M2 3h4v14H2zM14 3h4v14h-4zM8.5 11h3v6h-3zM6 6h8M6 14h2.5M11.5 14H14',
  clients: 'M2 5h3m5 0h8M2 10h8m5 0h3M2 15h5m5 0h6M5 3.5h5v3H5zM10 8.5h5v3h-5zM7 13.5h5v3H7z',
  plots: 'M2.5 3v14H18M5.5 13.5l3.5-5 3 3L17 5',
  memory: 'M2.5 3h15v14h-15zM11 3v14M11 11h6.5M14.5 11v6',
  report: 'M4 2.5h12v15H4zM7 6.5h6M7 10h4M7 13.5h2',
  cluster: 'M7.5 2.5h5v5h-5zM2 12.5h5v5H2zM13 12.5h5v5h-5zM8 7.5l-3 5M12 7.5l3 5M7 15h6',
  program: 'M7 5l-5 5 5 5M13 5l5 5-5 5',
  nodes: 'M3 3h14v5H3zM3 12h14v5H3zM6 5.5h0M6 14.5h0M10 8v4',
};

export type ViewName = keyof typeof ICONS;

export const VIEWS = Object.keys(ICONS) as ViewName[];

/** The buttons that choose the inspector's view. `lively` are those that have something to show. */
export function viewSwitch(
  offered: ViewName[],
  shown: ViewName,
  lively: ViewName[],
  choose: (view: ViewName) => void,
): TemplateResult {
  const { label, names, hints } = words();
  const button = (view: ViewName): TemplateResult =>
    html`<button
      class="quiet"
      data-view=${view}
      ?data-lively=${lively.includes(view)}
      title=${hints[view]}
      aria-expanded=${view === shown}
      @click=${() => choose(view)}
    >
      <svg viewBox="0 0 20 20" aria-hidden="true"><path d=${ICONS[view]} /></svg>${names[view]}
    </button>`;
  return html`<div class="view-switch" role="group" aria-label=${label}>${offered.map(button)}</div>`;
}

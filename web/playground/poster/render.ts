/** Run by the build: the demo's headline and picture as plain HTML, for while the engine is on its way. */
import { name as LANGUAGES } from '#languages/all';
import catalogues from '#languages/page';
import words from '#words/page/app';
import { instantiate, type WasmBytes } from '../../core/bindings.js';
import { Engine } from '../../core/engine.js';
import { DEFAULT_SEED } from '../../core/journal.js';
import { loadLanguage, setLanguage } from '../../ui/language.js';
import { fit } from '../../ui/pictures/drawing.js';
import { sequenceOf } from '../../ui/pictures/sequence.js';
import { drawingMarkup, escaped } from '../../ui/pictures/svg-file.js';
import { DEMO_SCRIPT } from '../work/demo.js';

/** A phone's. Wider screens scale it. */
const BOX = { width: 400, height: 300 };

/** One hidden section for each language. */
export async function renderPosters(wasm: WasmBytes): Promise<string> {
  const engine = new Engine(await instantiate(wasm), { seed: DEFAULT_SEED });
  engine.start(DEMO_SCRIPT, { pictured: true }).resume();
  const picture = engine.query('picture', { key: 'ranking' });
  let html = '';
  for (const language of Object.keys(LANGUAGES)) {
    await loadLanguage(language, catalogues);
    setLanguage(language);
    const { frames, summary } = sequenceOf(picture, picture.figures[0]!);
    const { arrange, step, line } = frames.at(-1)!;
    const { layout } = fit(arrange, BOX, false);
    const drawing = drawingMarkup(layout, step, (paint) => `var(--pic-${paint})`);
    html += `<section class="poster welcome" lang="${language}" hidden>
      <h2>${escaped(words().headline)}</h2>
      <p>${escaped(words().pitch)}</p>
      <figure>
        <code>${escaped(DEMO_SCRIPT.trimEnd().split('\n').at(-1)!)}</code>
        <svg viewBox="-8 -8 ${Math.ceil(layout.width) + 16} ${Math.ceil(layout.height) + 16}" role="img" aria-label="${escaped(summary)}">${drawing}</svg>
        <figcaption>${escaped(line)}</figcaption>
      </figure>
      <progress aria-label="${escaped(words().loading)}"></progress>
    </section>`;
  }
  return html;
}

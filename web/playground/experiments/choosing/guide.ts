import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { CommandDoc } from '../../../core/engine-types.js';
import { messages } from '../../../ui/language.js';
import { View } from '../../../ui/view.js';
import { growthsOf, type Subject } from '../bigger/subject.js';
import { words as growthWords } from '../bigger/words.js';
import { GUIDE } from './guide-rows.js';

const words = messages({
  en: {
    title: 'Which structure?',
    hint: 'Press a command to measure it as its key grows.',
    columns: ['You need', 'Take', 'Stays cheap', 'Grows with the key'],
    needs: {
      string: 'A value that is read whole, or a counter',
      hash: 'A record whose fields change separately',
      list: 'Items taken from the ends, in order',
      set: 'To know whether something is in a group',
      zset: 'Items kept in order of a number',
      bitmap: 'A yes or no for each of many numbered things',
      hyperloglog: 'Roughly how many different things there were',
      stream: 'A log that several readers work through',
    },
  },
  ru: {
    title: 'Какую структуру взять?',
    hint: 'Нажмите на команду, чтобы измерить её на растущем ключе.',
    columns: ['Нужно', 'Подойдёт', 'Остаётся дешёвым', 'Дорожает с ключом'],
    needs: {
      string: 'Значение, которое читают целиком, или счётчик',
      hash: 'Запись, поля которой меняются порознь',
      list: 'Брать элементы с концов, по порядку',
      set: 'Знать, входит ли что-то в группу',
      zset: 'Держать элементы упорядоченными по числу',
      bitmap: '«Да» или «нет» для каждого из множества номеров',
      hyperloglog: 'Примерно знать, сколько было разных',
      stream: 'Журнал, который разбирают несколько читателей',
    },
  },
});

/** From a need to a structure. Each claim about a command can be measured with a click. */
@customElement('kv-structure-guide')
export class StructureGuide extends View {
  @property({ attribute: false }) docs!: readonly CommandDoc[];
  @property({ attribute: false }) ask!: (subject: Subject) => void;

  protected override render(): TemplateResult {
    const say = words();
    const row = ({ id, cheap, dear }: (typeof GUIDE)[number]): TemplateResult =>
      html`<tr>
        <th scope="row">${say.needs[id]}</th>
        <td>${growthWords().growths[id]}</td>
        <td class="cheap">${cheap.map((line) => this.#button(line))}</td>
        <td class="dear">${dear.map((line) => this.#button(line))}</td>
      </tr>`;
    return html`
      <h3>${say.title} <small class="muted">${say.hint}</small></h3>
      <div class="guide-table">
        <table>
          <tr>
            ${say.columns.map((column) => html`<th scope="col">${column}</th>`)}
          </tr>
          ${GUIDE.map(row)}
        </table>
      </div>
    `;
  }

  #button(line: string): unknown {
    const argv = line.split(' ');
    const doc = this.docs.find(({ name }) => name === argv[0]);
    if (!doc) return nothing;
    const subject = { argv, command: doc.name, growths: growthsOf(doc), integers: false, settings: [] };
    return html`<button aria-haspopup="dialog" @click=${() => this.ask(subject)}>
      <code>${line}</code> <span class="muted">${doc.complexity}</span>
    </button>`;
  }
}

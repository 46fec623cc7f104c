import { property } from 'lit/decorators.js';
import { SessionView } from '../../ui/session-view.js';
import { followLab } from '../../ui/follow-lab.js';
import { Refresher } from '../../ui/refresher.js';

/** A view of one key, which loads itself anew whenever the lab changes. */
export abstract class KeyView extends SessionView {
  /** Like `name`, fixed for the element's life. */
  @property({ attribute: false }) db = 0;
  @property({ attribute: false }) node: string | undefined;
  @property({ attribute: false }) name = '';
  protected readonly refresher = new Refresher(() => this.load());

  override connectedCallback(): void {
    super.connectedCallback();
    this.whileConnected(followLab(this.session, this.refresher));
    this.refresher.now();
  }

  protected abstract load(): Promise<void>;
}

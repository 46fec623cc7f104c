import '../ui/theme.css';
import './widget.css';
import { Example } from './example.js';
import { Panels } from './panels.js';
import { ScriptView } from './script-view.js';

// A page may load two copies, as when a theme and an article each bring one.
if (!customElements.get('kvlab-example')) {
  customElements.define('kvlab-panels', Panels);
  customElements.define('kvlab-script', ScriptView);
  customElements.define('kvlab-example', Example);
}

/** For a reader's own Markdown. It loads with the first such file. */
import './live-parts.js';

export { parseArticle } from '../../core/lesson.js';

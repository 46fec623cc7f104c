import { isProgram } from '../core/program/source.js';
import { isExercise } from './source.js';

const TIMELINE_SETTING = /^(kind|key|seconds|limit|value):(?!\S*>)/i;
const PLOT_SETTING = /^(title|y|every|for|sum|mark):(?!\S*>)/i;

/** What a widget's text is. No command's name has a colon, and a prompt's ends with `>`. */
export function kindOf(text: string): 'script' | 'program' | 'exercise' | 'timeline' | 'plot' {
  if (isExercise(text)) return 'exercise';
  if (isProgram(text)) return 'program';
  const [, firstLine = ''] = /^[ \t]*([^#\s].*)/m.exec(text) ?? [];
  if (TIMELINE_SETTING.test(firstLine)) return 'timeline';
  return PLOT_SETTING.test(firstLine) ? 'plot' : 'script';
}

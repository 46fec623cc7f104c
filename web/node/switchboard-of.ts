import type { Lab } from '../core/lab.js';
import { SWITCHBOARD, type Switchboard } from '../core/switchboard.js';

export function switchboardOf(lab: Lab): Switchboard {
  const switchboard = (lab as { [SWITCHBOARD]?: Switchboard } | undefined)?.[SWITCHBOARD];
  if (!switchboard) throw new TypeError('The first argument is a lab, as from `await createLab()`.');
  return switchboard;
}

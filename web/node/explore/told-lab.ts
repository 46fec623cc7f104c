/** The lab that an explored test is given: what the test does to it directly goes into the story too. */
import { faultWords } from '../../api/fault.js';
import type { Lab } from '../../api/lab.js';
import type { Simulation } from '../../core/program/simulation.js';
import { commandLine } from '../../core/program/story.js';
import type { Argument } from '../../core/resp.js';
import { decodeExactly, isBytes } from '../../core/text.js';

export function toldLab(lab: Lab, simulation: Simulation): Lab {
  const told = <Result>(args: Argument[], call: () => Result): Result => {
    const words = args.map((word) => (isBytes(word) ? decodeExactly(word) : String(word)));
    return simulation.outside({ kind: 'command', words, reply: '' }, null, call);
  };
  let faults = 0;
  const own: Partial<Lab> = {
    clock: {
      now: () => simulation.outside(null, null, () => lab.clock.now()),
      advance: (duration) => simulation.outside(null, null, () => lab.clock.advance(duration)),
    },
    call: (...args) => told(args, () => lab.call(...args)),
    callBuffer: (...args) => told(args, () => lab.callBuffer(...args)),
    run: (script) =>
      simulation.outside({ kind: 'directive', text: `${script.trim()}\n:client main` }, null, () =>
        lab.run(script),
      ),
    fault(fault) {
      const name = `test-${++faults}`;
      simulation.directive(`:fault ${commandLine(['name', name, ...faultWords(fault)])}`);
      return () => void simulation.directive(`:fault off ${name}`);
    },
  };
  return new Proxy(lab, {
    get(target, name) {
      const member: unknown = Reflect.get(own, name) ?? Reflect.get(target, name);
      return typeof member === 'function' ? (member.bind(target) as unknown) : member;
    },
  });
}

import { expose } from 'comlink';
import { Engine } from '../../core/engine.js';
import { checkExercise, type Exercise } from '../../core/exercise.js';
import { measurePlot, type PlotBlock } from '../../core/plot-block.js';
import { loadBindings } from '../../worker/load.js';
import { measureGrowth } from './bigger/measure.js';
import { measureWays } from './choosing/measure.js';
import type { Bench } from './scratch.js';
import { measureStall } from './stall/measure.js';

const EXPERIMENTS = {
  bigger: measureGrowth,
  stall: measureStall,
  choosing: measureWays,
  exercise: (bench: Bench<never>, exercise: Exercise, answer: string) =>
    checkExercise(() => bench.createEngine(), exercise, answer),
  plot: (bench: Bench<never>, plot: PlotBlock) => measurePlot(() => bench.createEngine(), plot),
};
const LEAST_ADVANCE = 0.01;

export type Experiments = typeof EXPERIMENTS;

async function run(
  name: keyof Experiments,
  args: unknown[],
  onReport: Bench<unknown>['report'],
): Promise<unknown> {
  const bindings = await loadBindings();
  let reported = 0;
  const bench: Bench<unknown> = {
    createEngine: () => new Engine(bindings),
    report(fraction, partial) {
      if (!partial && fraction < reported + LEAST_ADVANCE) return;
      reported = fraction;
      onReport(fraction, partial);
    },
  };
  return (EXPERIMENTS[name] as (bench: Bench<unknown>, ...args: unknown[]) => unknown)(bench, ...args);
}

export type RunExperiment = typeof run;

expose(run);

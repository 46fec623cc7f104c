/** The elements that stand in a lesson's text. They load with it. */
import '../../ui/exercise/exercise.js';
import '../../ui/program/block.js';
import '../../ui/timeline/timeline.js';
import '../../ui/plot/lesson-plot.js';

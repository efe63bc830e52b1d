/** The benchmark's course. docs/performance.md gives its method. */
import type { Remote } from 'comlink';
import { median } from '../../contract/median';
import type { EngineSummary, Size, SourceBlob } from '../../contract/messages';
import type { Bench } from '../../worker/bench/bench';
import { client } from '../services';
import { useStore } from '../store';
import {
  drag,
  openAndIndex,
  type Playback,
  sceneOf,
  timeMoves,
  timePass,
  timePlayback,
  timeSteps,
} from './measuring';
import { LongTaskWatch } from './timing';

type Passes = Record<'fullPass' | 'move', number>;

export interface Results extends Passes {
  engine: EngineSummary;
  course: Course;
  tenfoldPass: number;
  grid: number;
  tenfoldGrid: number;
  playback: Playback;
  widePlayback: Playback;
  longTasks?: number[];
}

export type Course = typeof COURSES.full;

/** `events` are in a window of the recordings, and `gridEvents` in the smaller of two grids timed alone. */
export const COURSES = {
  full: {
    usual: { width: 346, height: 260 },
    tenfold: { width: 1094, height: 822 },
    wide: { width: 1280, height: 720 },
    events: 100_000,
    gridEvents: 1_000_000,
    rounds: 15,
  },
  tiny: {
    usual: { width: 16, height: 8 },
    tenfold: { width: 32, height: 40 },
    wide: { width: 32, height: 40 },
    events: 200,
    gridEvents: 1000,
    rounds: 2,
  },
};

/** Frames that are shown first and not timed, while shaders and scripts are compiled. */
const WARM_UP = 4;
const MOVES_A_ROUND = 5;

/** The two take turns, so that a machine which slows down meanwhile slows them alike. */
async function timePasses(bench: Remote<Bench>, rounds: number): Promise<Passes> {
  const times: Passes[] = [];
  for (let frame = 1; frame <= WARM_UP + rounds; frame++) {
    const fullPass = await timePass(bench, frame);
    times.push({ fullPass, move: median(await timeMoves(bench, MOVES_A_ROUND)) });
  }
  const medianOf = (name: keyof Passes): number => median(times.slice(WARM_UP).map((round) => round[name]));
  return { fullPass: medianOf('fullPass'), move: medianOf('move') };
}

async function runCourse(
  course: Course,
  onStep: (label: string, fraction: number) => void,
): Promise<Results> {
  await client.earlierTurns();
  const summary = useStore.getState().engine;
  if (!summary) throw new Error('The engine has not started.');
  if (summary.isSoftware && course === COURSES.full)
    throw new Error(
      'This WebGPU adapter is emulated, so its times would say nothing about a GPU, and take hours. Use ?backend=cpu.',
    );
  let wasHidden = document.hidden;
  document.addEventListener('visibilitychange', () => (wasHidden = true), { once: true });
  const bench = await client.inTurn((engine) => engine.bench());
  const { rounds, events, gridEvents } = course;
  const scene = (size: Size, frames: number): Promise<SourceBlob[]> =>
    sceneOf(bench, { ...size, frames, events });
  // As the page does at rest.
  const tune = async (): Promise<unknown> =>
    summary.isSoftware || client.inTurn((engine) => engine.tune(useStore.getState().settings));
  const watch = new LongTaskWatch();

  onStep('Indexing a recording', 0);
  // More than the cache holds, as in any long recording.
  const played = 6 * rounds;
  const files = await scene(course.usual, WARM_UP + rounds + played + 3);
  await watch.during(() => openAndIndex(files));
  await tune();
  onStep('Timing passes and moves of B', 0.1);
  const passes = await timePasses(bench, rounds);
  onStep('Dragging and playing', 0.35);
  await watch.during(() => drag(6 * rounds));
  await timePlayback(bench, 1);
  const playback = await watch.during(() => timePlayback(bench, played));
  onStep('Timing voxel grids', 0.5);
  const grids = await bench.timeVoxels([gridEvents, 10 * gridEvents], course.usual, WARM_UP + rounds);
  const [grid, tenfoldGrid] = grids.map((times) => median(times.slice(WARM_UP)));
  onStep('Timing ten times the pixels', 0.6);
  const steps = 2 + Math.ceil(rounds / 3);
  await openAndIndex(await scene(course.tenfold, steps));
  await tune();
  const tenfoldPass = await timeSteps(bench, steps);
  onStep('Playing large frames', 0.8);
  const wideFrames = summary.backend === 'cpu' ? Math.ceil(rounds / 5) : 2 * rounds;
  await openAndIndex(await scene(course.wide, wideFrames + 3));
  await tune();
  await timePlayback(bench, 1);
  const widePlayback = await watch.during(() => timePlayback(bench, wideFrames));

  if (wasHidden)
    throw new Error(
      'This tab was hidden meanwhile, which slows it down. Run the benchmark again, and stay here.',
    );
  return {
    engine: summary,
    course,
    ...passes,
    tenfoldPass,
    grid,
    tenfoldGrid,
    playback,
    widePlayback,
    longTasks: watch.lengths,
  };
}

/** A lost engine never answers, and says so in a notice. */
export function runBenchmark(...how: Parameters<typeof runCourse>): Promise<Results> {
  return new Promise((resolve, reject) => {
    useStore.subscribe(({ notice }) => notice && reject(new Error(`The benchmark was cut short. ${notice}`)));
    runCourse(...how).then(resolve, reject);
  });
}

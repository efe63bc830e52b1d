/** Tries faster ways to run a graph on this device, and keeps one only if it gives the same values. */
import { median } from '../contract/median';
import { isCancellation, type Task } from '../contract/task';
import { type Graph, type GraphSource, type NamedValues, releaseNamed, type Value } from './value';

/** Of an output's root mean square. fp16 is off by a few thousandths, which is at most one level of the picture. */
const TOLERANCE = { captured: 1e-5, fp16: 4e-3 };
/** Below so many values in one input, fp16's extra dispatches and shaders cost more than its arithmetic saves. */
const FEWEST_FOR_FP16 = 2 ** 23;
const LABEL = 'Tuning for this GPU';
const TIMED_RUNS = 5;
/** A way has to take less than this share of the best one's time. */
const FASTER = 0.95;

export interface Trial {
  graph: string;
  /** The fp16 graph is captured too. */
  way: keyof typeof TOLERANCE;
  /** The largest of the outputs' errors, each as a share of its size. Undefined if it did not run. */
  error?: number;
  passes: boolean;
  isUsed: boolean;
}

export interface TuningDevice {
  capture(source: GraphSource, like: NamedValues): Promise<Graph>;
  read(value: Value): Promise<Float32Array>;
  /** Until the device has finished the work, in any unit. */
  time(work: () => Promise<void>): Promise<number>;
  /** If the device refuses any of the work, this calls `undo` and rejects. That does not count as its failure. */
  guarded<T>(work: () => Promise<T>, undo: (made: T) => Promise<void>): Promise<T>;
}

/** NaN counts as infinite. */
function relativeError(given: Float32Array, expected: Float32Array): number {
  let [error, size] = [0, 0];
  for (let i = 0; i < expected.length; i++) {
    error += (given[i] - expected[i]) ** 2;
    size += expected[i] ** 2;
  }
  return error === 0 ? 0 : Math.sqrt(error / size) || Infinity;
}

function shapesOf(values: NamedValues): string {
  return Object.values(values)
    .map(({ tensor }) => tensor.dims.join())
    .join(' ');
}

interface Round {
  trials: Trial[];
  task: Task;
  /** A check tries every way at any size, takes no times, and uses the last way that passes. */
  isCheck: boolean;
}

/** A run of the plain graph. */
type Example = Record<'inputs' | 'outputs', NamedValues>;

export class Tuner {
  /** By the plain graph, for the shapes that it first met while being tuned. */
  private readonly chosen = new Map<Graph, { shapes: string; faster?: Graph }>();
  private round?: Round;

  constructor(private readonly device: TuningDevice) {}

  /** Tunes the graphs that `work` runs, in place of all earlier choices. */
  async tune(work: () => Promise<unknown>, task: Task, isCheck = false): Promise<Trial[]> {
    await this.reset();
    const { trials } = (this.round = { trials: [] as Trial[], task, isCheck });
    await work().finally(() => (this.round = undefined));
    return trials;
  }

  /** Back to the plain graphs. That frees much memory, since a captured graph holds all of its own. */
  async reset(): Promise<void> {
    for (const plain of this.chosen.keys()) await this.drop(plain);
  }

  tunable(plain: Graph, source: GraphSource): Graph {
    return {
      run: async (inputs) => {
        const chosen = this.chosen.get(plain);
        if (chosen?.faster && chosen.shapes === shapesOf(inputs)) return chosen.faster.run(inputs);
        const outputs = await plain.run(inputs);
        if (this.round && !chosen)
          await this.choose(plain, source, { inputs, outputs }, this.round).catch((error: unknown) => {
            releaseNamed(outputs);
            throw error;
          });
        return outputs;
      },
      release: () => this.drop(plain).then(() => plain.release()),
    };
  }

  private async drop(plain: Graph): Promise<void> {
    await this.chosen.get(plain)?.faster?.release();
    this.chosen.delete(plain);
  }

  private async choose(plain: Graph, source: GraphSource, example: Example, round: Round): Promise<void> {
    const { trials, task, isCheck } = round;
    const isLarge = Object.values(example.inputs).some(({ tensor }) => tensor.size >= FEWEST_FOR_FP16);
    const ways: Trial['way'][] = source.fp16 && (isLarge || isCheck) ? ['captured', 'fp16'] : ['captured'];
    const shapes = shapesOf(example.inputs);
    this.chosen.set(plain, { shapes });
    let best: { trial?: Trial; time: number } = { time: await this.timeOf(plain, example, round) };
    for (const way of ways) {
      const trial: Trial = { graph: source.name, way, passes: false, isUsed: false };
      trials.push(trial);
      try {
        const bytes = (way === 'fp16' && (await source.fp16?.(task))) || source.bytes;
        const { graph, time } = await this.device.guarded(
          () => this.measure({ ...source, bytes }, example, trial, round),
          ({ graph: refused }) => refused.release(),
        );
        trial.passes = (trial.error ?? Infinity) <= TOLERANCE[way];
        if (trial.passes && (isCheck || time < FASTER * best.time)) {
          await this.drop(plain);
          this.chosen.set(plain, { shapes, faster: graph });
          best = { trial, time };
        } else await graph.release();
      } catch (error) {
        // A device without fp16 or memory to spare, or a page that is offline, keeps the way that it has.
        if (isCancellation(error)) throw error;
      }
    }
    if (best.trial) best.trial.isUsed = true;
  }

  private async measure(
    source: GraphSource,
    example: Example,
    trial: Trial,
    round: Round,
  ): Promise<{ graph: Graph; time: number }> {
    await round.task.step(LABEL);
    const graph = await this.device.capture(source, example.inputs);
    try {
      trial.error = await this.errorOf(graph, example, round.task);
      return { graph, time: await this.timeOf(graph, example, round) };
    } catch (error) {
      await graph.release();
      throw error;
    }
  }

  private async errorOf(graph: Graph, { inputs, outputs }: Example, task: Task): Promise<number> {
    const given = await graph.run(inputs);
    try {
      let error = 0;
      for (const [name, value] of Object.entries(outputs)) {
        await task.step(LABEL);
        error = Math.max(
          error,
          relativeError(await this.device.read(given[name]), await this.device.read(value)),
        );
      }
      return error;
    } finally {
      releaseNamed(given);
    }
  }

  private async timeOf(graph: Graph, { inputs }: Example, { task, isCheck }: Round): Promise<number> {
    if (isCheck) return 0;
    const times: number[] = [];
    for (let run = 0; run < TIMED_RUNS; run++) {
      await task.step(LABEL);
      times.push(await this.device.time(async () => releaseNamed(await graph.run(inputs))));
    }
    return median(times);
  }
}

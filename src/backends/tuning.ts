/** Tries faster ways to run a graph on this device, and keeps one only if it gives the same values. */
import { median } from '../contract/median';
import { type Graph, type GraphSource, type NamedValues, releaseNamed, type Value } from './value';

/** Of an output's root mean square. fp16 is off by a few thousandths, which is at most one level of the picture. */
const TOLERANCE = { captured: 1e-5, fp16: 4e-3 };
/** Below so many values in one input, fp16's extra dispatches and shaders cost more than its arithmetic saves. */
const FEWEST_FOR_FP16 = 2 ** 23;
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
  /** Rejects if the device refused any of the work, which must not count as its failure. */
  guarded<T>(work: () => Promise<T>): Promise<T>;
}

/** NaN counts as infinite. */
export function relativeError(given: Float32Array, expected: Float32Array): number {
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

export class Tuner {
  /** By the plain graph, for the shapes that it first met while being tuned. */
  private readonly chosen = new Map<Graph, { shapes: string; faster?: Graph }>();
  private round?: { trials: Trial[]; isCheck: boolean };

  constructor(private readonly device: TuningDevice) {}

  /**
   * Tunes the graphs that `work` runs. A captured graph holds all its memory, so earlier choices are dropped. A
   * check tries every way at any size, takes no times, and uses the last way that passes.
   */
  async tune(work: () => Promise<unknown>, isCheck = false): Promise<Trial[]> {
    for (const plain of this.chosen.keys()) await this.drop(plain);
    const { trials } = (this.round = { trials: [] as Trial[], isCheck });
    await work().finally(() => (this.round = undefined));
    return trials;
  }

  tunable(plain: Graph, source: GraphSource): Graph {
    return {
      run: async (inputs) => {
        const chosen = this.chosen.get(plain);
        if (chosen?.faster && chosen.shapes === shapesOf(inputs)) return chosen.faster.run(inputs);
        const outputs = await plain.run(inputs);
        if (this.round && !chosen) {
          const faster = await this.choose(plain, source, { inputs, outputs }, this.round);
          this.chosen.set(plain, { shapes: shapesOf(inputs), faster });
        }
        return outputs;
      },
      release: () => this.drop(plain).then(() => plain.release()),
    };
  }

  private async drop(plain: Graph): Promise<void> {
    await this.chosen.get(plain)?.faster?.release();
    this.chosen.delete(plain);
  }

  private async choose(
    plain: Graph,
    source: GraphSource,
    like: Record<'inputs' | 'outputs', NamedValues>,
    { trials, isCheck }: NonNullable<Tuner['round']>,
  ): Promise<Graph | undefined> {
    const isLarge = Object.values(like.inputs).some(({ tensor }) => tensor.size >= FEWEST_FOR_FP16);
    const ways =
      source.fp16 && (isLarge || isCheck) ? (['captured', 'fp16'] as const) : ['captured' as const];
    let best: { graph?: Graph; trial?: Trial; time: number } = {
      time: isCheck ? Infinity : await this.timeOf(plain, like.inputs),
    };
    for (const way of ways) {
      const trial: Trial = { graph: source.name, way, passes: false, isUsed: false };
      trials.push(trial);
      let graph: Graph | undefined;
      try {
        const bytes = (way === 'fp16' && (await source.fp16?.())) || source.bytes;
        trial.error = await this.device.guarded(async () => {
          graph = await this.device.capture({ ...source, bytes }, like.inputs);
          return this.errorOf(graph, like);
        });
        trial.passes = trial.error <= TOLERANCE[way];
      } catch {
        // A device without fp16, or a page that is offline, keeps the way that it has.
      }
      const time = graph && trial.passes && !isCheck ? await this.timeOf(graph, like.inputs) : 0;
      if (trial.passes && (isCheck || time < FASTER * best.time))
        [best, graph] = [{ graph, trial, time }, best.graph];
      await graph?.release();
    }
    if (best.trial) best.trial.isUsed = true;
    return best.graph;
  }

  private async errorOf(graph: Graph, { inputs, outputs }: Record<string, NamedValues>): Promise<number> {
    const given = await graph.run(inputs);
    try {
      let error = 0;
      for (const [name, value] of Object.entries(outputs))
        error = Math.max(
          error,
          relativeError(await this.device.read(given[name]), await this.device.read(value)),
        );
      return error;
    } finally {
      releaseNamed(given);
    }
  }

  private async timeOf(graph: Graph, inputs: NamedValues): Promise<number> {
    const times: number[] = [];
    for (let run = 0; run < TIMED_RUNS; run++)
      times.push(await this.device.time(async () => releaseNamed(await graph.run(inputs))));
    return median(times);
  }
}

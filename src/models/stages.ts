import { bytesOfValues, type Graph, releaseAll, type Value } from '../backends/value';
import type { Stage, Step } from './manifest';

/** A value that is made only if a stage has to run. Equal keys mean equal contents. */
export interface LazyValue {
  key: string;
  get(): Promise<Value>;
}

export type Values = ReadonlyMap<string, LazyValue>;

export interface StageHost {
  graph(step: Step): Promise<Graph>;
  scalar(value: number): Value;
  /** Called before every run of a graph. It may throw, to cancel. */
  beforeRun(step: Step): Promise<void>;
}

/** A stage that is to make only the first `stopAfter` of its repeats. */
export interface ScheduledStage {
  stage: Stage;
  repeat: number;
  stopAfter: number;
}

interface Result {
  key: string;
  kept: Map<string, Value>;
}

function find<T>(values: ReadonlyMap<string, T>, name: string): T {
  const value = values.get(name);
  if (!value) throw new Error(`The model gave no output called "${name}".`);
  return value;
}

function replace(values: Map<string, Value>, name: string, value: Value): void {
  values.get(name)?.release();
  values.set(name, value);
}

/** Those of the stages that these values depend on. */
export function stagesFor(stages: Stage[], wanted: string[]): Stage[] {
  const needed = new Set(wanted);
  return stages
    .toReversed()
    .filter(({ keeps, steps }) => {
      if (!keeps.some((value) => needed.has(value))) return false;
      for (const { value } of steps.flatMap(({ inputs }) => inputs)) needed.add(value);
      return true;
    })
    .toReversed();
}

export function getValue(values: Values, name: string): Promise<Value> {
  return find(values, name).get();
}

/** Keeps each stage's latest outputs, and reruns a stage only when its own inputs change. */
export class StageCache {
  private readonly results = new Map<Stage, Result>();

  constructor(private readonly host: StageHost) {}

  get bytes(): number {
    return [...this.results.values()].reduce((bytes, { kept }) => bytes + bytesOfValues(kept), 0);
  }

  /** The sources with every stage's outputs added, and the runs that those need. Nothing runs yet. */
  connect(stages: ScheduledStage[], sources: Values): { values: Values; pending: Step[] } {
    const values = new Map(sources);
    const pending: Step[] = [];
    for (const scheduled of stages.filter(({ stopAfter }) => stopAfter > 0)) {
      const { stage, repeat, stopAfter } = scheduled;
      const before = new Map(values);
      const read = new Set(
        stage.steps.flatMap(({ inputs }) => inputs.map(({ value }) => before.get(value)?.key)),
      );
      const key = `${stage.steps[0].graph} ${stopAfter}/${repeat} (${[...read].join()})`;
      if (this.results.get(stage)?.key !== key)
        pending.push(...Array<Step[]>(stopAfter).fill(stage.steps).flat());
      for (const name of stage.keeps) {
        values.set(name, { key, get: async () => find(await this.outputsOf(scheduled, key, before), name) });
      }
    }
    return { values, pending };
  }

  release(): void {
    for (const { kept } of this.results.values()) releaseAll(kept);
    this.results.clear();
  }

  private async outputsOf(
    { stage, repeat, stopAfter }: ScheduledStage,
    key: string,
    values: Values,
  ): Promise<Map<string, Value>> {
    const cached = this.results.get(stage);
    if (cached?.key === key) return cached.kept;
    if (cached) releaseAll(cached.kept);
    this.results.delete(stage);
    const made = new Map<string, Value>();
    try {
      for (let done = 0; done < stopAfter; done++) {
        replace(made, 'time', this.host.scalar(done / repeat));
        replace(made, 'timeStep', this.host.scalar(1 / repeat));
        for (const step of stage.steps) await this.run(step, made, values);
      }
      const kept = new Map(stage.keeps.map((name) => [name, find(made, name)]));
      for (const name of stage.keeps) made.delete(name);
      this.results.set(stage, { key, kept });
      return kept;
    } finally {
      releaseAll(made);
    }
  }

  /** What the stage has made so far takes the place of the values that it started from. */
  private async run(step: Step, made: Map<string, Value>, values: Values): Promise<void> {
    const inputs: Record<string, Value> = {};
    for (const { name, value } of step.inputs)
      inputs[name] = made.get(value) ?? (await getValue(values, value));
    const graph = await this.host.graph(step);
    await this.host.beforeRun(step);
    const unclaimed = new Map(Object.entries(await graph.run(inputs)));
    try {
      for (const { name, value } of step.outputs) {
        replace(made, value, find(unclaimed, name));
        unclaimed.delete(name);
      }
    } finally {
      releaseAll(unclaimed);
    }
  }
}

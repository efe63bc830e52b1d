import { type Stage, TIME_VALUE } from './manifest';
import { type Graph, releaseAll, type Value } from './value';

/** A value that is made only if a stage has to run. Equal keys mean equal contents. */
export interface LazyValue {
  key: string;
  get(): Promise<Value>;
}

export type Values = ReadonlyMap<string, LazyValue>;

export interface StageHost {
  graph(stage: Stage): Promise<Graph>;
  scalar(value: number): Value;
  /** Called before every run of a graph. It may throw, to cancel. */
  beforeRun(stage: Stage): Promise<void>;
}

interface Result {
  key: string;
  outputs: Map<string, Value>;
}

function find<T>(values: ReadonlyMap<string, T>, name: string): T {
  const value = values.get(name);
  if (!value) throw new Error(`No stage of the model made "${name}".`);
  return value;
}

export function getValue(values: Values, name: string): Promise<Value> {
  return find(values, name).get();
}

/** Keeps each stage's latest outputs, and reruns a stage only when its own inputs change. */
export class StageCache {
  private readonly results = new Map<Stage, Result>();

  constructor(private readonly host: StageHost) {}

  /** The sources with every stage's outputs added. Nothing runs until one is asked for. */
  connect(stages: Stage[], sources: Values): Values {
    const values = new Map(sources);
    for (const stage of stages) {
      const before = new Map(values);
      const inputKeys = stage.inputs.map(({ value }) => before.get(value)?.key);
      const key = `${stage.graph}(${inputKeys.join()})`;
      for (const { value } of stage.outputs) {
        values.set(value, { key, get: async () => find(await this.outputsOf(stage, key, before), value) });
      }
    }
    return values;
  }

  release(): void {
    for (const { outputs } of this.results.values()) releaseAll(outputs);
    this.results.clear();
  }

  private async outputsOf(stage: Stage, key: string, values: Values): Promise<Map<string, Value>> {
    const cached = this.results.get(stage);
    if (cached?.key === key) return cached.outputs;
    if (cached) releaseAll(cached.outputs);
    this.results.delete(stage);
    let outputs = new Map<string, Value>();
    for (let round = 0; round < stage.repeat; round++) {
      const previous = outputs;
      const time = this.host.scalar(round / stage.repeat);
      previous.set(TIME_VALUE, time);
      try {
        outputs = await this.runOnce(stage, previous, values);
      } finally {
        releaseAll(previous);
      }
    }
    this.results.set(stage, { key, outputs });
    return outputs;
  }

  /** A value that the previous round wrote takes the place of the one that the stage started from. */
  private async runOnce(
    stage: Stage,
    previous: Map<string, Value>,
    values: Values,
  ): Promise<Map<string, Value>> {
    const inputs: Record<string, Value> = {};
    for (const { name, value } of stage.inputs) {
      inputs[name] = previous.get(value) ?? (await getValue(values, value));
    }
    const graph = await this.host.graph(stage);
    await this.host.beforeRun(stage);
    const unclaimed = new Map(Object.entries(await graph(inputs)));
    const outputs = new Map(stage.outputs.map(({ name, value }) => [value, find(unclaimed, name)]));
    for (const { name } of stage.outputs) unclaimed.delete(name);
    releaseAll(unclaimed);
    return outputs;
  }
}

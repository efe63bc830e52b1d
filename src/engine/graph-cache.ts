import type { Backend, LoadedEvents } from '../backends/backend';
import type { Graph } from '../backends/value';
import type { Counters } from '../contract/messages';
import type { Step } from '../models/manifest';
import type { Model, ModelFiles } from '../models/model';
import { NO_EVENTS } from './event-window';

/** What every restoration shares: the back end, its open graphs, and the counts of their work. */
export class GraphCache {
  readonly counters: Pick<Counters, 'voxelGrids' | 'graphRuns'> = { voxelGrids: 0, graphRuns: {} };
  private readonly graphs = new Map<ModelFiles, Map<string, Graph>>();

  /** Spent inside the runtime. On WebGPU that is only the time to queue the work. */
  networkMs = 0;
  readonly noEvents: LoadedEvents;

  constructor(
    readonly backend: Backend,
    private readonly onFetching: (isFetching: boolean) => void,
  ) {
    this.noEvents = backend.loadEvents(NO_EVENTS);
  }

  get openGraphs(): number {
    return [...this.graphs.values()].reduce((count, { size }) => count + size, 0);
  }

  async graph(model: Model, step: Step): Promise<Graph> {
    const open = this.graphs.get(model.files) ?? new Map<string, Graph>();
    this.graphs.set(model.files, open);
    const key = step.weights + step.graph;
    const graph =
      open.get(key) ?? this.timed(await this.backend.openGraph(await this.fetch(model, step), model, step));
    open.set(key, graph);
    return graph;
  }

  private timed(graph: Graph): Graph {
    const run: Graph['run'] = (inputs) => {
      const began = performance.now();
      return graph.run(inputs).finally(() => (this.networkMs += performance.now() - began));
    };
    return { ...graph, run };
  }

  private fetch({ files }: Model, { graph }: Step): Promise<Uint8Array<ArrayBuffer>> {
    this.onFetching(true);
    return files.graph(graph).finally(() => this.onFetching(false));
  }

  async close({ files }: Model): Promise<void> {
    for (const graph of this.graphs.get(files)?.values() ?? []) await graph.release();
    this.graphs.delete(files);
  }
}

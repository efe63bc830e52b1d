import type { Backend, LoadedEvents } from '../backends/backend';
import type { Graph } from '../backends/value';
import type { Counters } from '../contract/messages';
import type { Task } from '../contract/task';
import type { Step } from '../models/manifest';
import type { Model, ModelFiles } from '../models/model';
import { NO_EVENTS } from './event-window';
import { SharedPlanes } from './shared-planes';

/** What every run of a model shares: the back end, its open graphs, and the counts of their work. */
export class GraphCache {
  readonly counters: Pick<Counters, 'filterRuns' | 'voxelGrids' | 'imagesUploaded' | 'graphRuns'> = {
    voxelGrids: 0,
    filterRuns: 0,
    imagesUploaded: 0,
    graphRuns: {},
  };
  /** Whatever holds a graph's outputs, which must not outlive the graph. */
  readonly holders = new Set<{ model: Model; release(): void }>();
  readonly noEvents: LoadedEvents;
  readonly planes: SharedPlanes;
  /** Spent inside the runtime. On WebGPU that is only the time to queue the work. */
  networkMs = 0;
  private readonly graphs = new Map<ModelFiles, Map<string, Graph>>();

  constructor(readonly backend: Backend) {
    this.noEvents = backend.loadEvents(NO_EVENTS);
    this.planes = new SharedPlanes(backend, this.counters);
  }

  get openGraphs(): number {
    return [...this.graphs.values()].reduce((count, { size }) => count + size, 0);
  }

  async graph(
    { files, manifest }: Model,
    { graph: name, fp16Graph, weights }: Step,
    task: Task,
    backend = this.backend,
  ): Promise<Graph> {
    const open = this.graphs.get(files) ?? new Map<string, Graph>();
    this.graphs.set(files, open);
    const known = open.get(weights + name);
    if (known) return known;
    const graph = await backend.openGraph({
      name,
      bytes: await files.graph(name, task),
      fp16: fp16Graph === undefined ? undefined : (tuning) => files.graph(fp16Graph, tuning),
      gpuOnly: manifest.gpuOnly,
      data: (location) => files.data(weights + location),
    });
    const run: Graph['run'] = (inputs) => {
      const began = performance.now();
      return graph.run(inputs).finally(() => (this.networkMs += performance.now() - began));
    };
    const timed = { ...graph, run };
    open.set(weights + name, timed);
    return timed;
  }

  async close(model: Model): Promise<void> {
    for (const holder of this.holders) if (holder.model === model) holder.release();
    for (const graph of this.graphs.get(model.files)?.values() ?? []) await graph.release();
    this.graphs.delete(model.files);
  }
}

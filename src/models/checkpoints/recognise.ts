import { describeShape, type OnnxInfo, readOnnxInfo } from '../../backends/onnx/info';
import type { Task } from '../../contract/task';
import { stepsOf } from '../manifest';
import type { Model } from '../model';
import type { StateDict } from './tensors';

/** What DataParallel, torch.compile and Lightning put before every key. */
const WRAPPER_PREFIX = /^((module|_orig_mod|model)\.)+/;
const EXAMPLES = 2;

export interface Match {
  architecture: Model;
  /** Just what the graphs need, under the keys that they ask for. */
  weights: StateDict;
}

type Shapes = Map<string, number[]>;

/** The graphs themselves say which keys and shapes they need. */
async function neededShapes({ manifest, files }: Model, task: Task): Promise<Shapes> {
  const steps = stepsOf(manifest);
  const infos = new Map<string, OnnxInfo>();
  for (const graph of new Set(steps.map((step) => step.graph)))
    infos.set(graph, readOnnxInfo(await files.graph(graph, task)));
  return new Map(
    steps.flatMap(({ graph, weights }) =>
      (infos.get(graph)?.initializers ?? []).flatMap(({ location, shape }) =>
        location ? [[weights + location, shape] as const] : [],
      ),
    ),
  );
}

function listed(items: string[], what: string): string[] {
  const more = items.length > EXAMPLES ? ` and ${items.length - EXAMPLES} more` : '';
  return items.length > 0 ? [`${what} ${items.slice(0, EXAMPLES).join(', ')}${more}`] : [];
}

function compare(architecture: Model, needed: Shapes, found: StateDict): Match & { differences: string[] } {
  const unused = new RegExp(architecture.manifest.checkpoint?.unused ?? '^$');
  const weights: StateDict = new Map(
    [...found].filter(([key, { shape }]) => needed.get(key)?.join() === shape.join()),
  );
  const misshapen = [...found].filter(([key]) => needed.has(key) && !weights.has(key));
  const differences = [
    ...listed(
      misshapen.map(
        ([key, { shape }]) => `${key} (${describeShape(shape)}, not ${describeShape(needed.get(key))})`,
      ),
      'has another shape for',
    ),
    ...listed(
      [...needed.keys()].filter((key) => !found.has(key)),
      'lacks',
    ),
    ...listed(
      [...found.keys()].filter((key) => !needed.has(key) && !unused.test(key)),
      'also has',
    ),
  ];
  return { architecture, weights, differences };
}

/** The architecture whose keys and shapes the checkpoint has exactly. */
export async function recognise(checkpoint: StateDict, architectures: Model[], task: Task): Promise<Match> {
  const found: StateDict = new Map(
    [...checkpoint].map(([key, tensor]) => [key.replace(WRAPPER_PREFIX, ''), tensor]),
  );
  const comparisons = await Promise.all(
    architectures.map(async (each) => compare(each, await neededShapes(each, task), found)),
  );
  const [nearest] = comparisons.sort((a, b) => b.weights.size - a.weights.size);
  if (nearest.differences.length === 0) return nearest;
  const names = architectures.map(({ manifest }) => manifest.name).join('; ');
  const problem =
    nearest.weights.size > 0
      ? `it resembles ${nearest.architecture.manifest.name}, but ${nearest.differences.join('; ')}`
      : `${listed([...found.keys()], 'its keys are').join()}, which fit none of the networks built in (${names})`;
  throw new Error(`${problem}. To run another network, export it to ONNX as docs/own-model.md shows`);
}

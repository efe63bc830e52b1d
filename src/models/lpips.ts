/** LPIPS 0.1 (Zhang et al., CVPR 2018) as a graph, from torchvision's weights and its authors' linear layers. */
import { type NodeSpec, type WeightSpec, writeGraph } from '../backends/onnx/writer';
import { LPIPS_NETWORKS, type LpipsNetwork } from '../metrics/list';
import type { StateDict } from './checkpoints/tensors';

export type LpipsPart = 'backbone' | 'linear';

interface Backbone {
  /** Each block's convolutions, by their place in torchvision's `features`. LPIPS compares the blocks' outputs. */
  blocks: number[][];
  widths: number[];
  poolSide: number;
  /** The blocks that begin with a pooling. */
  pooled: number[];
  firstStride: number;
  smallestSide: number;
}

// biome-ignore format: a row a network
export const BACKBONES: Record<LpipsNetwork, Backbone> = {
  alex: { blocks: [[0], [3], [6], [8], [10]], widths: [64, 192, 384, 256, 256], poolSide: 3, pooled: [1, 2], firstStride: 4, smallestSide: 31 },
  vgg: { blocks: [[0, 2], [5, 7], [10, 12, 14], [17, 19, 21], [24, 26, 28]], widths: [64, 128, 256, 512, 512], poolSide: 2, pooled: [1, 2, 3, 4], firstStride: 1, smallestSide: 16 },
};

/** ImageNet's, which LPIPS states for values from −1 to 1. */
const MEANS = [0.485, 0.456, 0.406];
const DEVIATIONS = [0.229, 0.224, 0.225];

const linearKey = (block: number): string => `lin${block}.model.1.weight`;

export function lpipsPartOf(tensors: StateDict): { network: LpipsNetwork; part: LpipsPart } | undefined {
  for (const network of LPIPS_NETWORKS) {
    const { blocks, widths } = BACKBONES[network];
    const hasLayer = (layer: number, block: number): boolean => {
      const shape = tensors.get(`features.${layer}.weight`)?.shape;
      return shape?.length === 4 && shape[0] === widths[block] && tensors.has(`features.${layer}.bias`);
    };
    if (blocks.every((layers, block) => layers.every((layer) => hasLayer(layer, block))))
      return { network, part: 'backbone' };
    if (widths.every((width, block) => tensors.get(linearKey(block))?.shape[1] === width))
      return { network, part: 'linear' };
  }
  return undefined;
}

/** Its input is both pictures, 2 × 3 × H × W from 0 to 1, and its output their `distance`. */
export async function lpipsGraph(
  network: LpipsNetwork,
  tensors: StateDict,
): Promise<Uint8Array<ArrayBuffer>> {
  const { blocks, poolSide, pooled, firstStride } = BACKBONES[network];
  const weights: Record<string, WeightSpec> = {
    means: { shape: [1, 3, 1, 1], values: MEANS },
    deviations: { shape: [1, 3, 1, 1], values: DEVIATIONS },
    tiny: { values: [1e-10] },
  };
  const nodes: NodeSpec[] = [];
  const step = (operator: string, inputs: string[], lists?: NodeSpec[3]): string => {
    nodes.push([operator, inputs, `value${nodes.length}`, lists]);
    return `value${nodes.length - 1}`;
  };
  const weight = async (key: string): Promise<string> => {
    weights[key] = { shape: tensors.get(key)?.shape, values: await tensors.get(key)?.read() };
    return key;
  };
  let features = step('Div', [step('Sub', ['pictures', 'means']), 'deviations']);
  const distances: string[] = [];
  for (const [block, layers] of blocks.entries()) {
    if (pooled.includes(block))
      features = step('MaxPool', [features], { kernel_shape: [poolSide, poolSide], strides: [2, 2] });
    for (const layer of layers) {
      const [kernel, bias] = [
        await weight(`features.${layer}.weight`),
        await weight(`features.${layer}.bias`),
      ];
      const stride = layer === 0 ? firstStride : 1;
      const pad = Math.min((weights[kernel].shape?.[2] ?? 0) >> 1, 2);
      const lists = { strides: [stride, stride], pads: [pad, pad, pad, pad] };
      features = step('Relu', [step('Conv', [features, kernel, bias], lists)]);
    }
    const length = step('Add', [step('ReduceL2', [features], { axes: [1] }), 'tiny']);
    const units = step('Div', [features, length]);
    const halves = [`first${block}`, `second${block}`];
    nodes.push(['Split', [units], halves]);
    const difference = step('Sub', halves);
    const weighted = step('Conv', [step('Mul', [difference, difference]), await weight(linearKey(block))]);
    distances.push(step('ReduceMean', [weighted], { axes: [2, 3] }));
  }
  nodes.push(['Identity', [distances.reduce((sum, each) => step('Add', [sum, each]))], 'distance']);
  const inputs = { pictures: [2, 3, 'height', 'width'] };
  return writeGraph({ nodes, weights, inputs, outputs: { distance: [1, 1, 1, 1] } });
}

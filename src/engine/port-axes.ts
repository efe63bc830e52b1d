/** Between the engine's tensors, which are all NCHW, and a graph that orders its axes otherwise. */
import type { Backend } from '../backends/backend';
import { describeShape } from '../backends/onnx/info';
import type { Graph, Value } from '../backends/value';
import type { Axes, Step } from '../models/manifest';

const RANKS = { NHWC: 4, NTCHW: 5, NCTHW: 5 };

function toGraph(backend: Backend, value: Value, axes: Axes): Value {
  const [, channels, height, width] = value.tensor.dims;
  const [area, frames] = [height * width, channels / 3];
  if (axes === 'NHWC')
    return backend.transpose(value, { rows: channels, columns: area, length: 1 }, [
      1,
      height,
      width,
      channels,
    ]);
  return axes === 'NTCHW'
    ? backend.join([value], [1, frames, 3, height, width])
    : backend.transpose(value, { rows: frames, columns: 3, length: area }, [1, 3, frames, height, width]);
}

function fromGraph(backend: Backend, value: Value, axes: Axes): Value {
  if (axes === 'NHWC') {
    const [, height, width, channels] = value.tensor.dims;
    const blocks = { rows: height * width, columns: channels, length: 1 };
    return backend.transpose(value, blocks, [1, channels, height, width]);
  }
  const [, rows, columns, height, width] = value.tensor.dims;
  const dims = [1, rows * columns, height, width];
  return axes === 'NTCHW'
    ? backend.join([value], dims)
    : backend.transpose(value, { rows, columns, length: height * width }, dims);
}

function assertFits({ tensor: { dims, type } }: Value, rank: number, port: string, axes: Axes): void {
  if (dims.length !== rank || dims[0] !== 1 || type !== 'float32')
    throw new Error(`"${port}" is ${describeShape(dims)} of ${type}, which cannot have the axes ${axes}.`);
}

export function withAxes(graph: Graph, { inputs, outputs }: Step, backend: Backend): Graph {
  const run: Graph['run'] = async (given) => {
    const arranged: Record<string, Value> = {};
    let results: Record<string, Value> = {};
    try {
      for (const { name, axes } of inputs) {
        if (!axes) continue;
        assertFits(given[name], 4, name, axes);
        if (axes !== 'NHWC' && given[name].tensor.dims[1] % 3 !== 0)
          throw new Error(`"${name}" holds no frames, so it cannot have the axes ${axes}.`);
        arranged[name] = toGraph(backend, given[name], axes);
      }
      results = await graph.run({ ...given, ...arranged });
      for (const { name, axes } of outputs) {
        const result = results[name];
        if (!axes || !result) continue;
        assertFits(result, RANKS[axes], name, axes);
        results[name] = fromGraph(backend, result, axes);
        result.release();
      }
      return results;
    } catch (error) {
      for (const result of Object.values(results)) result.release();
      throw error;
    } finally {
      for (const value of Object.values(arranged)) value.release();
    }
  };
  return { ...graph, run };
}

/** Writes a small graph. The numbers are those of onnx.proto. */
import { PbfWriter } from 'pbf';

type Fields = [number, number | string | Uint8Array | Fields][];
/** A name stands for a length that is left open. */
type Ports = Record<string, (number | string)[]>;
/** The operator, its inputs, its outputs, and attributes that are lists of integers. */
export type NodeSpec = [string, string[], string | string[], Record<string, number[]>?];

export interface WeightSpec {
  shape?: number[];
  values?: ArrayLike<number>;
  /** The file that holds the values, in their place. */
  location?: string;
}

export interface GraphSpec {
  nodes: NodeSpec[];
  inputs: Ports;
  outputs: Ports;
  weights: Record<string, WeightSpec>;
}

function message(fields: Fields): Uint8Array<ArrayBuffer> {
  const writer = new PbfWriter();
  for (const [field, value] of fields) {
    if (typeof value === 'number') writer.writeVarintField(field, value);
    else if (typeof value === 'string') writer.writeStringField(field, value);
    else writer.writeBytesField(field, Array.isArray(value) ? message(value) : value);
  }
  return writer.finish().slice();
}

function repeated(field: number, values: Fields[number][1][]): Fields {
  return values.map((value) => [field, value]);
}

// biome-ignore format: a message a line
function port([name, shape]: [string, Ports[string]]): Fields {
  const dimensions = shape.map((length): Fields => [[typeof length === 'number' ? 1 : 2, length]]);
  return [[1, name], [2, [[1, [[1, 1], [2, repeated(1, dimensions)]]]]]];
}

// biome-ignore format: a message a line
function initializer([name, { shape = [], values = [], location }]: [string, WeightSpec]): Fields {
  const data: Fields = location
    ? [[13, [[1, 'location'], [2, location]]], [14, 1]]
    : [[9, new Uint8Array(new Float32Array(values).buffer)]];
  return [...repeated(1, shape), [2, 1], [8, name], ...data];
}

// biome-ignore format: a message a line
function node([operator, inputs, outputs, lists = {}]: NodeSpec): Fields {
  const attributes = Object.entries(lists).map(([name, values]): Fields => [[1, name], ...repeated(8, values), [20, 7]]);
  return [...repeated(1, inputs), ...repeated(2, [outputs].flat()), [4, operator], ...repeated(5, attributes)];
}

/** In float32, at opset 17. */
// biome-ignore format: a message a line
export function writeGraph({ nodes, inputs, outputs, weights }: GraphSpec): Uint8Array<ArrayBuffer> {
  const graph: Fields = [
    ...repeated(1, nodes.map(node)),
    [2, 'graph'],
    ...repeated(5, Object.entries(weights).map(initializer)),
    ...repeated(11, Object.entries(inputs).map(port)),
    ...repeated(12, Object.entries(outputs).map(port)),
  ];
  return message([[1, 8], [7, graph], [8, [[2, 17]]]]);
}

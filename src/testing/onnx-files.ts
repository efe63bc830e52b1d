import { PbfWriter } from 'pbf';

/** A protobuf message from pairs of field number and value. A list of pairs is a nested message. */
function message(fields) {
  const writer = new PbfWriter();
  for (const [field, value] of fields) {
    if (typeof value === 'number') writer.writeVarintField(field, value);
    else if (typeof value === 'string') writer.writeStringField(field, value);
    else writer.writeBytesField(field, Array.isArray(value) ? message(value) : value);
  }
  return writer.finish();
}

const repeated = (field, values) => values.map((value) => [field, value]);

function port([name, shape]) {
  const dimensions = shape.map((length) => [[typeof length === 'number' ? 1 : 2, length]]);
  return [
    [1, name],
    [
      2,
      [
        [
          1,
          [
            [1, 1],
            [2, repeated(1, dimensions)],
          ],
        ],
      ],
    ],
  ];
}

function initializer([name, { shape = [], values, location }]) {
  const data = location
    ? [
        [
          13,
          [
            [1, 'location'],
            [2, location],
          ],
        ],
        [14, 1],
      ]
    : [[9, new Uint8Array(Float32Array.from(values).buffer)]];
  return [...repeated(1, shape), [2, 1], [8, name], ...data];
}

function node([operator, inputs, output, lists = {}]) {
  const attributes = Object.entries(lists).map(([name, values]) => [
    [1, name],
    ...repeated(8, values),
    [20, 7],
  ]);
  return [...repeated(1, inputs), [2, output], [4, operator], ...repeated(5, attributes)];
}

export const ANY_IMAGE = [1, 3, 'height', 'width'];

/** A node is [operator, inputs, output, attributes that are lists of integers]. Without `outputs`, the graph's is "y". */
export function onnx({
  nodes,
  inputs = { x: ANY_IMAGE },
  weights = {},
  output = [1, 3, 'rows', 'columns'],
  outputs = { y: output },
}) {
  const graph = [
    ...repeated(1, nodes.map(node)),
    [2, 'test'],
    ...repeated(5, Object.entries(weights).map(initializer)),
    ...repeated(11, Object.entries(inputs).map(port)),
    ...repeated(12, Object.entries(outputs).map(port)),
  ];
  return message([
    [1, 8],
    [7, graph],
    [8, [[2, 17]]],
  ]);
}

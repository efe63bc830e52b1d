import { writeGraph } from '../backends/onnx/writer';

export const ANY_IMAGE = [1, 3, 'height', 'width'];

/** Without `outputs`, the graph's is "y". */
export function onnx({
  nodes,
  inputs = { x: ANY_IMAGE },
  weights = {},
  output = [1, 3, 'rows', 'columns'],
  outputs = { y: output },
}) {
  return writeGraph({ nodes, inputs, outputs, weights });
}

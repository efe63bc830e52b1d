import { readBytes } from '../../formats/source-file';
import { readInitializer } from './info';
import { type Bytes, fieldOf, fieldsOf, rewrite } from './protobuf';

/** Field numbers of onnx.proto. */
const GRAPH = 7;
const INITIALIZER = 5;
const RAW_DATA = 9;
const EXTERNAL_FIELDS = [13, 14];

/**
 * The graph with its external data put in place. The runtime can be handed external data, but some
 * of its optimisers then look for a file on disk, and fail.
 */
export function withInlineData(model: Bytes, dataAt: (location: string) => Blob): Promise<Bytes> {
  const inline = (tensor: Bytes): Blob => {
    const { location, offset, length } = readInitializer(tensor);
    if (location === undefined) return new Blob([tensor]);
    const file = dataAt(location);
    const end = length === undefined ? file.size : offset + length;
    if (!(offset <= end && end <= file.size)) throw new Error(`${location} is cut short. Copy it again.`);
    const kept = fieldsOf(tensor).filter(({ number }) => !EXTERNAL_FIELDS.includes(number));
    return new Blob([...kept.map(({ whole }) => whole), fieldOf(RAW_DATA, file.slice(offset, end))]);
  };
  return readBytes(rewrite(model, [GRAPH], (graph) => rewrite(graph, [INITIALIZER], inline)));
}

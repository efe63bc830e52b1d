import { PbfReader, PbfWriter } from 'pbf';
import { readBytes } from '../formats/source-file';
import { readInitializer } from './onnx-info';

/** Field numbers of onnx.proto. */
const GRAPH = 7;
const INITIALIZER = 5;
const RAW_DATA = 9;
const EXTERNAL_FIELDS = [13, 14];

type Bytes = Uint8Array<ArrayBuffer>;

interface Field {
  number: number;
  /** With its tag. */
  whole: Bytes;
}

function fieldsOf(message: Bytes): Field[] {
  const reader = new PbfReader(message);
  const fields: Field[] = [];
  while (reader.pos < message.length) {
    const start = reader.pos;
    const tag = reader.readVarint();
    reader.skip(tag);
    fields.push({ number: tag >> 3, whole: message.subarray(start, reader.pos) });
  }
  return fields;
}

function fieldOf(number: number, content: Blob): Blob {
  const writer = new PbfWriter();
  writer.writeVarintField(number, content.size);
  const prefix = writer.finish().slice();
  // A length-delimited field's prefix is a varint field, but for the wire type.
  prefix[0] |= 2;
  return new Blob([prefix, content]);
}

function rewrite(message: Bytes, number: number, change: (content: Bytes) => Blob): Blob {
  return new Blob(
    fieldsOf(message).map((field) => {
      if (field.number !== number) return field.whole;
      const reader = new PbfReader(field.whole);
      reader.readVarint();
      return fieldOf(number, change(field.whole.subarray(field.whole.length - reader.readVarint())));
    }),
  );
}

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
  return readBytes(rewrite(model, GRAPH, (graph) => rewrite(graph, INITIALIZER, inline)));
}

/** Reads and edits protobuf messages field by field, without a schema. */
import { PbfReader, PbfWriter } from 'pbf';
import { damaged } from '../../formats/bytes/damage';

export type Bytes = Uint8Array<ArrayBuffer>;

export interface Field {
  number: number;
  wireType: number;
  /** With its tag. */
  whole: Bytes;
}

export function fieldsOf(message: Bytes): Field[] {
  const reader = new PbfReader(message);
  const fields: Field[] = [];
  while (reader.pos < message.length) {
    const start = reader.pos;
    const tag = reader.readVarint();
    reader.skip(tag);
    fields.push({ number: tag >> 3, wireType: tag & 7, whole: message.subarray(start, reader.pos) });
  }
  if (reader.pos !== message.length) throw damaged('A field runs past its message');
  return fields;
}

export function fieldOf(number: number, content: Blob): Blob {
  const writer = new PbfWriter();
  writer.writeVarintField(number, content.size);
  const prefix = writer.finish().slice();
  // A length-delimited field's prefix is a varint field, but for the wire type.
  prefix[0] |= 2;
  return new Blob([prefix, content]);
}

/** A varint field's value, or a length-delimited field's length. */
export function integerOf({ whole }: Field): number {
  const reader = new PbfReader(whole);
  reader.readVarint();
  return reader.readVarint();
}

export function contentOf(field: Field): Bytes {
  return field.whole.subarray(field.whole.length - integerOf(field));
}

export function rewrite(message: Bytes, numbers: number[], change: (content: Bytes) => Blob): Blob {
  return new Blob(
    fieldsOf(message).map((field) =>
      numbers.includes(field.number) ? fieldOf(field.number, change(contentOf(field))) : field.whole,
    ),
  );
}

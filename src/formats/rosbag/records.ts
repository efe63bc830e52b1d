import { BlobReader } from '../bytes/blob-reader';
import { damaged } from '../bytes/damage';
import { decodeLz4Frame } from '../bytes/lz4';
import { latin1 } from '../bytes/text';
import { take, viewOf } from '../bytes/view';
import { assertBlockFits } from '../limits';

export const SIGNATURE_BYTES = 13;
export const OPS = { message: 2, fileHeader: 3, chunk: 5, connection: 7 };
const LARGEST_RECORD_HEADER = 2 ** 20;
const RUN_BYTES = 2 ** 17;

export type Fields = Map<string, Uint8Array>;

export interface BagRecord {
  op: number;
  fields: Fields;
  data: Uint8Array;
}

/** A record of the file itself, whose data is read only if wanted. */
export interface OuterRecord extends Omit<BagRecord, 'data'> {
  start: number;
  end: number;
}

/** A run of length-prefixed "name=value" pairs with binary values. */
export function fieldsOf(bytes: Uint8Array): Fields {
  const fields: Fields = new Map();
  for (let offset = 0; offset < bytes.length; ) {
    const field = take(bytes, offset + 4, viewOf(bytes).getUint32(offset, true));
    const equals = field.indexOf('='.charCodeAt(0));
    if (equals < 0) throw damaged('A field has no name');
    fields.set(latin1(field.subarray(0, equals)), field.subarray(equals + 1));
    offset += 4 + field.length;
  }
  return fields;
}

export function textField(fields: Fields, name: string): string {
  return latin1(fields.get(name) ?? new Uint8Array(0));
}

export function connectionOf(fields: Fields): number {
  return viewOf(fields.get('conn') ?? new Uint8Array(0)).getUint32(0, true);
}

/** The last may end beyond the file. */
export async function* outerRecords(blob: Blob, from: number, onCut: () => void): AsyncIterable<OuterRecord> {
  const reader = new BlobReader(blob, 2 ** 14);
  for (let offset = from; offset < blob.size; ) {
    const length =
      offset + 4 <= blob.size ? viewOf(await reader.read(offset, 4)).getUint32(0, true) : Infinity;
    const start = offset + 8 + length;
    if (length === 0 || length > LARGEST_RECORD_HEADER || start > blob.size) return onCut();
    const bytes = await reader.read(offset + 4, length + 4);
    const fields = fieldsOf(bytes.subarray(0, length));
    offset = start + viewOf(bytes).getUint32(length, true);
    if (offset > blob.size) onCut();
    yield { op: fields.get('op')?.[0] ?? 0, fields, start, end: offset };
  }
}

/** Small chunks that follow one another make one run, since each run costs a read of its own. */
export async function* chunkRuns(blob: Blob, onCut: () => void): AsyncIterable<OuterRecord[]> {
  let run: OuterRecord[] = [];
  for await (const outer of outerRecords(blob, SIGNATURE_BYTES, onCut)) {
    if (outer.op !== OPS.chunk) continue;
    // Copied, because the fields are views that would keep the reader's whole window alive.
    run.push({ ...outer, fields: new Map([...outer.fields].map(([name, value]) => [name, value.slice()])) });
    if (outer.end - run[0].start < RUN_BYTES) continue;
    yield run;
    run = [];
  }
  if (run.length > 0) yield run;
}

export async function recordsOfRun(blob: Blob, run: OuterRecord[]): Promise<BagRecord[]> {
  const reader = new BlobReader(blob, RUN_BYTES);
  const records: BagRecord[][] = [];
  for (const chunk of run) records.push(await innerRecords(reader, chunk));
  return records.flat();
}

function wholeRecords(bytes: Uint8Array, isCut: boolean): BagRecord[] {
  const view = viewOf(bytes);
  const records: BagRecord[] = [];
  try {
    for (let offset = 0; offset < bytes.length; ) {
      const header = take(bytes, offset + 4, view.getUint32(offset, true));
      const data = take(bytes, offset + 8 + header.length, view.getUint32(offset + 4 + header.length, true));
      const fields = fieldsOf(header);
      records.push({ op: fields.get('op')?.[0] ?? 0, fields, data });
      offset += 8 + header.length + data.length;
    }
  } catch (error) {
    if (!isCut) throw error;
  }
  return records;
}

/** The records in a chunk, or else the record itself. */
export async function innerRecords(
  reader: BlobReader,
  { op, fields, start, end }: OuterRecord,
): Promise<BagRecord[]> {
  const isCut = end > reader.size;
  const compression = textField(fields, 'compression');
  if (isCut && compression !== 'none') return [];
  assertBlockFits(Math.min(end, reader.size) - start);
  const data = await reader.read(start, Math.min(end, reader.size) - start);
  if (op !== OPS.chunk) return [{ op, fields, data }];
  if (compression === 'none' || compression === 'lz4')
    return wholeRecords(compression === 'lz4' ? decodeLz4Frame(data) : data, isCut);
  throw new Error(`it is a ROS bag compressed with ${compression}. Run "rosbag decompress" on it first`);
}

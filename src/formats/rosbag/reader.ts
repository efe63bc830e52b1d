import { type Events, mergeEvents } from '../../events/events';
import type { Frame, Size } from '../../imaging/frame';
import { getInt64, viewOf } from '../bytes/view';
import { noteCutShort, type Piece, type ReadContext, type Stream } from '../streams/stream';
import { decodeEventArray, decodeImage, readPrefix } from './messages';
import {
  type BagRecord,
  connectionOf,
  fieldsOf,
  innerRecords,
  OPS,
  type OuterRecord,
  outerRecords,
  SIGNATURE_BYTES,
  textField,
} from './records';

const EVENT_ARRAY = /^(dvs_msgs|prophesee_event_msgs|dv_ros_msgs)\/EventArray$/;
const IMAGE = /^sensor_msgs\/Image$/;
/** How far a bag without an index is searched for its topics. */
const SEARCHED_BYTES = 2 ** 25;

interface Connection {
  topic: string;
  type: string;
}

function ignoreCut(): void {}

async function* recordsFrom(blob: Blob, from: number): AsyncIterable<BagRecord> {
  for await (const outer of outerRecords(blob, from, ignoreCut)) {
    if (outer.start > from + SEARCHED_BYTES) return;
    if (outer.op === OPS.chunk || outer.op === OPS.connection) yield* await innerRecords(blob, outer);
  }
}

/** A closed bag lists its connections at its end; in one that was cut off, they lie in the chunks. */
async function readConnections(blob: Blob): Promise<Map<number, Connection>> {
  let indexStart = 0;
  for await (const { fields } of outerRecords(blob, SIGNATURE_BYTES, ignoreCut)) {
    indexStart = getInt64(viewOf(fields.get('index_pos') ?? new Uint8Array(8)), 0);
    break;
  }
  const connections = new Map<number, Connection>();
  for (const from of indexStart > 0 ? [indexStart, SIGNATURE_BYTES] : [SIGNATURE_BYTES]) {
    for await (const { op, fields, data } of recordsFrom(blob, from)) {
      if (op !== OPS.connection) continue;
      connections.set(connectionOf(fields), {
        topic: textField(fields, 'topic'),
        type: textField(fieldsOf(data), 'type'),
      });
    }
    if (connections.size > 0) break;
  }
  return connections;
}

/** The ids of the connections on the chosen topic of a type. Colour frames go before raw ones. */
function chooseTopic(
  connections: Map<number, Connection>,
  type: RegExp,
  label: string,
  { report }: ReadContext,
): number[] {
  const topics = [...connections.values()]
    .filter((connection) => type.test(connection.type))
    .map(({ topic }) => topic)
    .sort();
  if (topics.length === 0) return [];
  const inferred =
    topics.find((topic) => /colou?r/.test(topic)) ??
    topics.find((topic) => /image_raw/.test(topic)) ??
    topics[0];
  const options = Object.fromEntries(topics.map((topic) => [topic, topic]));
  const chosen = report.decide({ id: label, label, options, inferred });
  return [...connections].filter(([, { topic }]) => topic === chosen).map(([id]) => id);
}

function messagesOn(records: BagRecord[], ids: number[]): Uint8Array[] {
  return records
    .filter(({ op, fields }) => op === OPS.message && ids.includes(connectionOf(fields)))
    .map(({ data }) => data);
}

async function sensorOf(blob: Blob, ids: number[]): Promise<Size | undefined> {
  for await (const record of recordsFrom(blob, SIGNATURE_BYTES)) {
    const [message] = messagesOn([record], ids);
    if (!message) continue;
    const { width, height } = readPrefix(message);
    return width > 0 && height > 0 ? { width, height } : undefined;
  }
  return undefined;
}

export async function readBag(blob: Blob, context: ReadContext): Promise<Stream> {
  const connections = await readConnections(blob);
  const eventIds = chooseTopic(connections, EVENT_ARRAY, 'Event topic', context);
  const imageIds = chooseTopic(connections, IMAGE, 'Image topic', context);
  if (eventIds.length === 0) {
    const types = [...new Set([...connections.values()].map(({ type }) => type))].join(', ');
    throw new Error(
      `it is a ROS bag of ${types || 'no whole messages'}, with no dvs_msgs/EventArray. Convert its events to that type, or to RAW`,
    );
  }
  const eventsIn = (records: BagRecord[]): Events =>
    mergeEvents(messagesOn(records, eventIds).map(decodeEventArray));
  const laterEvents = (chunk: OuterRecord) => async (): Promise<Events> =>
    eventsIn(await innerRecords(blob, chunk));
  const laterFrame = (chunk: OuterRecord, index: number) => async (): Promise<Frame> =>
    decodeImage(messagesOn(await innerRecords(blob, chunk), imageIds)[index]);

  async function* pieces(): AsyncIterable<Piece> {
    for await (const outer of outerRecords(blob, SIGNATURE_BYTES, () => noteCutShort(context))) {
      if (outer.op !== OPS.chunk) continue;
      // Copied, because the fields are views that would keep the reader's whole window alive.
      const chunk = {
        ...outer,
        fields: new Map([...outer.fields].map(([name, value]) => [name, value.slice()])),
      };
      const records = await innerRecords(blob, chunk);
      const progress = Math.min(chunk.end / blob.size, 1);
      yield { events: eventsIn(records), reread: laterEvents(chunk), progress };
      for (const [index, message] of messagesOn(records, imageIds).entries()) {
        yield { time: readPrefix(message).time, readFrame: laterFrame(chunk, index), progress };
      }
    }
  }

  return {
    format: 'ROS 1 bag',
    sensor: await sensorOf(blob, eventIds),
    hasFrames: imageIds.length > 0,
    pieces,
  };
}

import { type Events, mergeEvents } from '../../events/events';
import type { Frame, Size } from '../../imaging/frame';
import { BlobReader } from '../bytes/blob-reader';
import { getInt64, viewOf } from '../bytes/view';
import { EVT3 } from '../prophesee/evt3';
import { noteCutShort, type Piece, type ReadContext, type Stream } from '../streams/stream';
import { decodeCompressedImage, decodeImage } from './images';
import { decodeEventArrays, evt3Words, readPrefix, readStamp } from './messages';
import {
  type BagRecord,
  chunkRuns,
  connectionOf,
  fieldsOf,
  innerRecords,
  OPS,
  type OuterRecord,
  outerRecords,
  recordsOfRun,
  SIGNATURE_BYTES,
  textField,
} from './records';

const EVENTS = /^((dvs_msgs|prophesee_event_msgs|dv_ros_msgs)\/EventArray|event_camera_msgs\/EventPacket)$/;
const IMAGE = /^sensor_msgs\/(Compressed)?Image$/;
const NO_FRAMES = /depth|render/i;
/** How far a bag without an index is searched for its topics. */
const SEARCHED_BYTES = 2 ** 25;

/** It carries over from one EventPacket to the next. */
type Evt3State = typeof EVT3.initialState;

interface Connection {
  topic: string;
  type: string;
}

function ignoreCut(): void {}

async function* recordsFrom(blob: Blob, from: number): AsyncIterable<BagRecord> {
  const reader = new BlobReader(blob, 2 ** 17);
  for await (const outer of outerRecords(blob, from, ignoreCut)) {
    if (outer.start > from + SEARCHED_BYTES) return;
    if (outer.op === OPS.chunk || outer.op === OPS.connection) yield* await innerRecords(reader, outer);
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
    .sort((a, b) => Number(NO_FRAMES.test(a)) - Number(NO_FRAMES.test(b)) || a.localeCompare(b));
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
  const eventIds = chooseTopic(connections, EVENTS, 'Event topic', context);
  const imageIds = chooseTopic(connections, IMAGE, 'Image topic', context);
  if (eventIds.length === 0) {
    const types = [...new Set([...connections.values()].map(({ type }) => type))].join(', ');
    throw new Error(
      `it is a ROS bag of ${types || 'no whole messages'}, with no dvs_msgs/EventArray. Convert its events to that type, or to RAW`,
    );
  }
  const isOfType = (ids: number[], type: RegExp): boolean => type.test(connections.get(ids[0])?.type ?? '');
  const decodeFrame = isOfType(imageIds, /Compressed/) ? decodeCompressedImage : decodeImage;
  const eventsIn = (records: BagRecord[], state: Evt3State): Events => {
    const messages = messagesOn(records, eventIds);
    if (!isOfType(eventIds, /EventPacket/)) return decodeEventArrays(messages);
    return mergeEvents(messages.map((message) => EVT3.decode(evt3Words(message), state)));
  };
  const laterEvents = (run: OuterRecord[], state: Evt3State) => async (): Promise<Events> =>
    eventsIn(await recordsOfRun(blob, run), { ...state });
  const laterFrame = (run: OuterRecord[], index: number) => async (): Promise<Frame> =>
    decodeFrame(messagesOn(await recordsOfRun(blob, run), imageIds)[index]);

  async function* pieces(): AsyncIterable<Piece> {
    const state = { ...EVT3.initialState };
    for await (const run of chunkRuns(blob, () => noteCutShort(context))) {
      const records = await recordsOfRun(blob, run);
      const progress = Math.min(run[run.length - 1].end / blob.size, 1);
      const reread = laterEvents(run, { ...state });
      yield { events: eventsIn(records, state), reread, progress };
      for (const [index, message] of messagesOn(records, imageIds).entries()) {
        yield { time: readStamp(message).time, readFrame: laterFrame(run, index), progress };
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

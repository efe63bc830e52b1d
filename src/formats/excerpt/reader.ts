import { BYTES_PER_EVENT, type Events, sliceEvents } from '../../events/events';
import { type WindowKind, windowRange } from '../../events/window';
import { exposuresAmongEvents, listedExposures } from '../exposures';
import { assertWindowFits, gatherEvents } from '../gather';
import { imageTrack } from '../image/reader';
import type { EventTrack, ExposureTrack, FrameTrack, Recording } from '../recording';
import { readBytes, type SourceFile, textOf } from '../source-file';
import { type MemberFinder, memberFinder } from '../zip/members';
import { CONTENTS, type Contents, contents, pathOf } from './contents';

async function readColumns(file: SourceFile): Promise<Events> {
  const count = file.size / BYTES_PER_EVENT;
  if (!Number.isInteger(count)) throw new Error(`The case's ${file.path} is damaged.`);
  assertWindowFits(count);
  const { buffer } = await readBytes(await file.open());
  return {
    t: new Float64Array(buffer, 0, count),
    x: new Uint16Array(buffer, 8 * count, count),
    y: new Uint16Array(buffer, 10 * count, count),
    p: new Uint8Array(buffer, 12 * count, count),
  };
}

/** For an excerpt that does not say: the clock is shared if every frame's events lie in its window. */
async function inferClock({ frames }: Contents, members: MemberFinder): Promise<EventTrack['clock']> {
  const times = frames.map(({ timeUs }) => timeUs);
  if (times.length === 1) return 'own';
  for (const frame of times.keys()) {
    const { t } = await readColumns(members.require(pathOf('events', frame)));
    const { from, to } = windowRange(times, frame, 'around');
    // The excerpt does not tell how far the neighbours beyond its ends lay, so those windows get room.
    const room = (to - from) / 2;
    const [start, end] = [frame === 0 ? from - room : from, frame === times.length - 1 ? to + room : to];
    if (t[0] < start || t[t.length - 1] >= end) return 'own';
  }
  return 'shared';
}

function exposuresOf({ frames, exposureSource }: Contents, events?: EventTrack): ExposureTrack | undefined {
  if (exposureSource)
    return listedExposures(
      exposureSource,
      frames.map(({ exposureUs }) => exposureUs),
    );
  return events?.clock === 'own' ? exposuresAmongEvents({ events, otherwise: 'span' }) : undefined;
}

async function eventTrack(described: Contents, members: MemberFinder): Promise<EventTrack | undefined> {
  const { frames, eventOrigin, eventClock, contrast } = described;
  if (!eventOrigin) return undefined;
  const ofFrame = async (frame: number, window: WindowKind): Promise<Events> => {
    const around = await readColumns(members.require(pathOf('events', frame)));
    const { eventsBefore, eventsAfter } = frames[frame];
    const count = around.t.length;
    return sliceEvents(
      around,
      window === 'after' ? count - eventsAfter : 0,
      window === 'before' ? eventsBefore : count,
    );
  };
  const surroundings = members.find(pathOf('surroundings'));
  const parts = surroundings
    ? [() => readColumns(surroundings)]
    : frames.map((_, frame) => () => ofFrame(frame, frame === 0 ? 'around' : 'after'));
  const clock = eventClock ?? (await inferClock(described, members));
  return {
    origin: eventOrigin,
    clock,
    contrast,
    ofFrame,
    between: (range, task) => gatherEvents(parts, range, task),
  };
}

export async function openExcerpt(zip: Blob): Promise<Recording> {
  const members = await memberFinder(zip);
  const parsed = contents.safeParse(JSON.parse(await textOf(members.require(CONTENTS))));
  if (!parsed.success) throw new Error(`The case's ${CONTENTS} is damaged.`);
  const { name, isSequence, hasReference, frames } = parsed.data;
  const track = (kind: 'frames' | 'references'): FrameTrack => ({
    ...imageTrack(frames.map((_, index) => members.require(pathOf(kind, index)))),
    name: (index) => frames[index].name,
  });
  const prompts = frames.flatMap(({ prompt }) => prompt ?? []);
  const events = await eventTrack(parsed.data, members);
  return {
    name,
    format: 'Excerpt',
    firstFrame: parsed.data.firstFrame,
    isSequence,
    frames: track('frames'),
    times: frames.map(({ timeUs }) => timeUs),
    reference: hasReference ? track('references') : undefined,
    prompts: prompts.length === frames.length ? prompts : undefined,
    exposures: exposuresOf(parsed.data, events),
    events,
  };
}

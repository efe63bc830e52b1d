/** The events about a frame, and along the whole recording, for looking at. */

import { CLEANINGS, cleaningsOf } from '../contract/cleanings';
import type { Settings } from '../contract/settings';
import type { Task } from '../contract/task';
import type { Activity, NearbyEvents, RemovedShares } from '../contract/workbench';
import type { Events } from '../events/events';
import { middleOf, type TimeRange } from '../events/window';
import { cleaned, cleaningSteps, stepsOf } from '../formats/cleaned';
import { exposureOf } from '../formats/exposures';
import type { EventTrack, Recording } from '../formats/recording';
import type { Region } from '../imaging/frame';
import { hasNeighbours, positionCount, sliceRange } from './timeline';

const MOST_EVENTS_SHOWN = 30_000;
const RATE_SAMPLES = 200;
const LONGEST_RATE_SAMPLE_US = 20_000;

function trackOf({ events }: Recording): EventTrack {
  if (!events) throw new Error('This recording has no camera’s events.');
  return events;
}

function isOnOneClock(recording: Recording): boolean {
  return hasNeighbours(recording) && recording.events?.clock === 'shared';
}

function spanOf({ t }: Events): TimeRange {
  return { from: t.at(0) ?? 0, to: (t.at(-1) ?? 0) + 1 };
}

function ownEvents(recording: Recording, frame: number, task: Task): Promise<Events> {
  const track = trackOf(recording);
  return recording.frames.count > 0
    ? track.ofFrame(frame, 'around', task)
    : track.between(sliceRange(recording, frame), task);
}

export async function removedShares(recording: Recording, frame: number, task: Task): Promise<RemovedShares> {
  const [track, own] = [trackOf(recording), await ownEvents(recording, frame, task)];
  const steps =
    track.clock === 'own'
      ? stepsOf(own, CLEANINGS)
      : await cleaningSteps(track, spanOf(own), CLEANINGS, task);
  const [removeHotPixels, removeFlicker, removeNoise] = CLEANINGS.map(
    (_, step) => (steps[step].t.length - steps[step + 1].t.length) / (steps[0].t.length || 1),
  );
  return { removeHotPixels, removeFlicker, removeNoise };
}

/** After the filters that are on, and over `reach` frames on each side. */
export async function nearbyEvents(
  given: Recording,
  { frame, events: options }: Settings,
  region: Region,
  reach: number,
  task: Task,
): Promise<NearbyEvents> {
  const recording = cleaned(given, cleaningsOf(options));
  const { count } = recording.frames;
  const near = isOnOneClock(recording) ? reach : 0;
  const frames: NearbyEvents['frames'] = [];
  for (let at = Math.max(frame - near, 0); at <= Math.min(frame + near, count - 1); at++) {
    const { width, rgba } = await recording.frames.read(at);
    const [red, green, blue] = rgba.subarray(4 * (region.top * width + region.left));
    frames.push({
      frame: at,
      exposure: await exposureOf(recording, at, task),
      level: (red + green + blue) / 3,
    });
  }
  const held =
    near > 0 ? { from: frames[0].exposure.from, to: frames[frames.length - 1].exposure.to + 1 } : undefined;
  const all = await (held ? trackOf(recording).between(held, task) : ownEvents(recording, frame, task));
  const instant = middleOf(frames.find((each) => each.frame === frame)?.exposure ?? spanOf(all));
  const relative = ({ from, to }: TimeRange): TimeRange => ({ from: from - instant, to: to - instant });
  const inside: number[] = [];
  for (let i = 0; i < all.t.length; i++) {
    const [column, row] = [all.x[i] - region.left, all.y[i] - region.top];
    if (column >= 0 && column < region.width && row >= 0 && row < region.height) inside.push(i);
  }
  const shown = inside.filter((_, place) => place % Math.ceil(inside.length / MOST_EVENTS_SHOWN) === 0);
  return {
    events: {
      t: Float64Array.from(shown, (i) => all.t[i] - instant),
      x: Uint16Array.from(shown, (i) => all.x[i]),
      y: Uint16Array.from(shown, (i) => all.y[i]),
      p: Uint8Array.from(shown, (i) => all.p[i]),
    },
    count: inside.length,
    range: relative(held ?? spanOf(all)),
    frames: frames.map((each) => ({ ...each, exposure: relative(each.exposure) })),
  };
}

/** The rate is sampled, so that a long recording is not read whole. */
export async function activityOf(recording: Recording, task: Task): Promise<Activity> {
  const [track, last] = [trackOf(recording), positionCount(recording) - 1];
  const hasClock = isOnOneClock(recording) || recording.frames.count === 0;
  const timeAt = (frame: number): number => recording.times[frame] ?? sliceRange(recording, frame).from;
  const count = Math.min(RATE_SAMPLES, hasClock ? 10 * last : last + 1);
  const activity: Activity = { places: [], eventsPerSecond: [], exposures: [] };
  for (let sample = 0; sample < count; sample++) {
    await task.step('Counting events', sample / count);
    const place = hasClock
      ? ((sample + 0.5) * last) / count
      : Math.round((sample * last) / Math.max(count - 1, 1));
    const frame = Math.floor(place);
    const interval = timeAt(frame + 1) - timeAt(frame);
    const length = Math.min((interval * last) / count, LONGEST_RATE_SAMPLE_US);
    const from = timeAt(frame) + (place - frame) * interval - length / 2;
    const events = await (hasClock
      ? track.between({ from, to: from + length }, task)
      : track.ofFrame(frame, 'after', task));
    activity.places.push(place);
    activity.eventsPerSecond.push(
      (1e6 * events.t.length) / (hasClock ? length : spanOf(events).to - spanOf(events).from) || 0,
    );
  }
  for (let frame = 0; isOnOneClock(recording) && last < RATE_SAMPLES && frame <= last; frame++) {
    const { from, to } = await exposureOf(recording, frame, task);
    const interval = frame < last ? timeAt(frame + 1) - timeAt(frame) : timeAt(frame) - timeAt(frame - 1);
    activity.exposures.push({
      from: frame + (from - timeAt(frame)) / interval,
      to: frame + (to - timeAt(frame)) / interval,
    });
  }
  return activity;
}

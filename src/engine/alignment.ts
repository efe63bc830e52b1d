/** Measures how well a recording's events fit its frames, and finds the shift that fits best. */

import type { Task } from '../contract/task';
import type { Alignment } from '../contract/workbench';
import {
  binnedProducts,
  detailOf,
  explainedByMotion,
  logPlane,
  netPlane,
  powerOf,
  type Shifts,
  shiftsOf,
  structureOf,
} from '../events/agreement';
import { type Events, lowerBound, sliceEvents } from '../events/events';
import { middleOf, type TimeRange, weightBetween } from '../events/window';
import { cleaned } from '../formats/cleaned';
import { exposureOf } from '../formats/exposures';
import type { EventTrack, Recording } from '../formats/recording';
import { type Frame, sameSize } from '../imaging/frame';
import type { Plane } from '../imaging/plane';
import { hasNeighbours } from './timeline';

const MOST_PLACES = 6;
const REACH = 10;
/** Larger frames are searched at a smaller size first. */
const MOST_PIXELS = 160_000;
/** Time is searched over one frame interval on each side, in so many steps to the interval. */
const STEPS = 40;
const POWER_EVERY = 5;
/** A frame's edges are compared with this many events a pixel, from about its instant. */
const EVENTS_A_PIXEL = 0.4;
/** Frames further apart than this many usual intervals have a gap in the recording between them. */
const LONGEST_GAP = 1.6;

interface Place {
  frames: Frame[];
  exposures: TimeRange[];
  events: Events;
}

/** The agreement for each shift in time, in steps, and then for each in space. */
type Surface = Map<number, Float64Array>;

function spread(count: number, most: number): number[] {
  const length = Math.min(count, most);
  return Array.from({ length }, (_, index) => Math.floor(((index + 0.5) * count) / length));
}

async function pairsOfFrames(
  recording: Recording,
  track: EventTrack,
  intervalUs: number,
  most: number,
  task: Task,
): Promise<Place[]> {
  const { frames, times } = recording;
  const firsts = [...times.keys()].filter(
    (frame) => times[frame + 1] - times[frame] <= LONGEST_GAP * intervalUs,
  );
  const places: Place[] = [];
  for (const first of spread(firsts.length, most).map((index) => firsts[index])) {
    const exposures = [
      await exposureOf(recording, first, task),
      await exposureOf(recording, first + 1, task),
    ];
    const pair = [await frames.read(first), await frames.read(first + 1)];
    const events = await track.between(
      { from: exposures[0].from - intervalUs, to: exposures[1].to + intervalUs },
      task,
    );
    if (sameSize(pair[0], pair[1])) places.push({ frames: pair, exposures, events });
  }
  return places;
}

async function loneFrames(
  recording: Recording,
  track: EventTrack,
  positions: number[],
  task: Task,
): Promise<Place[]> {
  const places: Place[] = [];
  for (const position of positions) {
    const [frame, exposure] = [
      await recording.frames.read(position),
      await exposureOf(recording, position, task),
    ];
    const all = await track.ofFrame(position, 'around', task);
    const [middle, half] = [
      lowerBound(all.t, middleOf(exposure)),
      Math.ceil((EVENTS_A_PIXEL * frame.width * frame.height) / 2),
    ];
    places.push({
      frames: [frame],
      exposures: [exposure],
      events: sliceEvents(all, Math.max(middle - half, 0), middle + half),
    });
  }
  return places;
}

function changeOf({ frames }: Place, step: number): Plane {
  const [before, after] = frames.map((frame) => logPlane(frame, step));
  return { ...after, values: after.values.map((value, i) => value - before.values[i]) };
}

/** The correlation between the change from one frame to the next and the events between them. */
async function byChange(
  places: Place[],
  shifts: Shifts,
  stepUs: number,
  delays: number[],
  task: Task,
): Promise<Surface> {
  const products = new Map(delays.map((delay) => [delay, new Float64Array(shiftsOf(shifts).length)]));
  // The events' own power changes slowly with time, and is costly.
  const knots = delays.filter((_, index) => index % POWER_EVERY === 0);
  const powers = knots.map(() => 0);
  let changePower = 0;
  for (const [index, place] of places.entries()) {
    await task.step('Aligning', index / places.length);
    const { events, exposures } = place;
    const change = detailOf(changeOf(place, shifts.step));
    changePower += powerOf(change);
    const start = exposures[0].from;
    for (const [bin, sums] of binnedProducts(events, detailOf(change), shifts, (time) =>
      Math.floor((time - start) / stepUs),
    )) {
      for (const [delay, total] of products) {
        const weight = weightBetween(exposures, start + (bin + delay + 0.5) * stepUs);
        for (let shift = 0; weight > 0 && shift < sums.length; shift++) total[shift] += weight * sums[shift];
      }
    }
    for (const [knot, delay] of knots.entries()) {
      const earlier = exposures.map(({ from, to }) => ({
        from: from - delay * stepUs,
        to: to - delay * stepUs,
      }));
      powers[knot] += powerOf(detailOf(netPlane(events, change, shifts, earlier)));
    }
  }
  return new Map(
    [...products].map(([delay, total], index) => {
      const [knot, share] = [Math.floor(index / POWER_EVERY), (index % POWER_EVERY) / POWER_EVERY];
      const power = powers[knot] + share * ((powers.at(knot + 1) ?? 0) - powers[knot]);
      return [delay, total.map((sum) => sum / (Math.sqrt(power * changePower) || 1))];
    }),
  );
}

/** For frames whose neighbours say nothing of their events. It tells nothing about time. */
async function byEdges(places: Place[], shifts: Shifts, task: Task): Promise<Surface> {
  const shares = new Float64Array(shiftsOf(shifts).length);
  for (const [index, { frames, events }] of places.entries()) {
    await task.step('Aligning', index / places.length);
    const log = logPlane(frames[0], shifts.step);
    for (const [shift, share] of explainedByMotion(
      log,
      netPlane(events, log, shifts),
      shifts.reach,
    ).entries())
      shares[shift] += share / places.length;
  }
  return new Map([[0, shares.map(Math.sqrt)]]);
}

function bestOf(
  surface: Surface,
  shifts: Shifts,
): { x: number; y: number; delay: number; agreement: number } {
  const offsets = shiftsOf(shifts);
  let best = { ...shifts.centre, delay: 0, agreement: -1, merit: -2 };
  for (const [delay, row] of surface) {
    for (const [index, agreement] of row.entries()) {
      // Under a steady motion a delay looks like a shift, so of two that fit alike the smaller wins.
      const distance =
        (Math.hypot(offsets[index].x, offsets[index].y) / shifts.step + Math.abs(delay) / 10) / 1000;
      if (agreement - distance > best.merit)
        best = { ...offsets[index], delay, agreement, merit: agreement - distance };
    }
  }
  return best;
}

function usualInterval({ times }: Recording): number {
  const intervals = times.slice(1).map((time, frame) => time - times[frame]);
  return intervals.sort((a, b) => a - b)[(intervals.length - 1) >> 1];
}

const stepFor = ({ width, height }: Frame): number => Math.ceil(Math.sqrt((width * height) / MOST_PIXELS));

/** Without `searches`, it only measures the events as they lie, which is quick. */
export async function align(
  given: Recording,
  frame: number,
  searches: boolean,
  task: Task,
): Promise<Alignment> {
  const recording = cleaned(given, ['removeHotPixels', 'removeFlicker']);
  const { events: track, frames } = recording;
  if (!track || frames.count === 0) throw new Error('Aligning needs frames and a camera’s events.');
  const most = searches ? MOST_PLACES : 2;
  const intervalUs = hasNeighbours(recording) && track.clock === 'shared' ? usualInterval(recording) : 0;
  const pairs = intervalUs > 0 ? await pairsOfFrames(recording, track, intervalUs, most, task) : [];
  const moving = pairs.filter((place) => structureOf(changeOf(place, stepFor(place.frames[0]))) > 0.5);
  const positions = recording.isSequence ? spread(frames.count, Math.max(most / 2, 2)) : [frame];
  const places = moving.length > 0 ? moving : await loneFrames(recording, track, positions, task);
  const stepUs = intervalUs / STEPS;
  const surfaceOf = (shifts: Shifts, delays: number[]): Promise<Surface> =>
    moving.length > 0 ? byChange(places, shifts, stepUs, delays, task) : byEdges(places, shifts, task);

  const here = { centre: { x: 0, y: 0 }, reach: 0, step: stepFor(places[0].frames[0]) };
  const now = bestOf(await surfaceOf(here, [0]), here);
  let best = now;
  if (searches) {
    const coarse = { ...here, reach: REACH };
    best = bestOf(
      await surfaceOf(
        coarse,
        Array.from({ length: 2 * STEPS + 1 }, (_, index) => index - STEPS),
      ),
      coarse,
    );
    const fine = { centre: best, reach: here.step, step: 1 };
    if (here.step > 1)
      best = { ...bestOf(await surfaceOf(fine, [best.delay]), fine), agreement: best.agreement };
  }
  const structures = places.map(({ events, frames: [first] }) =>
    structureOf(netPlane(events, logPlane(first, here.step), here)),
  );
  return {
    shiftX: best.x,
    shiftY: best.y,
    shiftUs: Math.round(best.delay * stepUs),
    agreement: Math.min(best.agreement, 1),
    agreementNow: Math.min(now.agreement, 1),
    method: moving.length > 0 ? 'change' : 'edges',
    structure: Math.max(...structures),
  };
}

/** What a recurrent model hands from one frame to the next. */
import * as z from 'zod/mini';
import type { Size } from '../imaging/frame';

const SIDE = /^(height|width)(?:\/([1-9]\d*))?$/;

const length = z.union([
  z.int().check(z.gte(1)),
  z.string().check(z.regex(SIDE, 'A length is a number, or such as "height" or "width/4"')),
]);

export const stateSpec = z.strictObject({
  /** By the name of the value, which a stage reads and then writes. */
  shapes: z.record(z.string(), z.array(length)),
  /** So that a seek need not run the whole recording, each block of frames starts from a state that has seen only `warmUp`. */
  block: z._default(z.int().check(z.gte(1), z.lte(1000)), 64),
  warmUp: z._default(z.int().check(z.gte(0), z.lte(1000)), 8),
});

export type StateSpec = z.output<typeof stateSpec>;
export type StateShape = z.output<typeof length>[];

export function dimsOfState(shape: StateShape, { width, height }: Size): number[] {
  return shape.map((each) => {
    if (typeof each === 'number') return each;
    const [, side, stride = '1'] = SIDE.exec(each) ?? [];
    return Math.ceil((side === 'height' ? height : width) / Number(stride));
  });
}

/** The frame at which the state is zeros. `firstFrame` is where an excerpt lay in its recording. */
export function stateStart(frame: number, { block, warmUp }: StateSpec, firstFrame = 0): number {
  return Math.max(frame - ((frame + firstFrame) % block) - warmUp, 0);
}

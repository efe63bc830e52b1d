import { blankFrame, type Frame } from './frame';
import { gaussian } from './random';

/** The camera model of Degrade and of the simulator: light = value ^ CAMERA_GAMMA. */
export const CAMERA_GAMMA = 1.6;
const SHOT_VARIANCE = 1e-4;
const READ_VARIANCE = 9e-8;

export interface Exposure {
  stops: number;
  /** Scales the noise's standard deviation; 1 is the level of the project's test sets. */
  noise: number;
  /** Scales the variance of the part that grows with the light. */
  photonNoise?: number;
}

function isGrey({ rgba }: Frame): boolean {
  for (let i = 0; i < rgba.length; i += 4) {
    if (rgba[i] !== rgba[i + 1] || rgba[i] !== rgba[i + 2]) return false;
  }
  return true;
}

/** The frame as a camera would have taken it with more or less light. */
export function expose(frame: Frame, { stops, noise, photonNoise = 1 }: Exposure, noiseKey: number): Frame {
  const lights = Float64Array.from({ length: 256 }, (_, v) => 2 ** stops * (v / 255) ** CAMERA_GAMMA);
  const deviations = lights.map(
    (light) => noise * Math.sqrt(photonNoise * SHOT_VARIANCE * light + READ_VARIANCE),
  );
  // A grey sensor has one noise sample a pixel, not three.
  const grey = isGrey(frame);
  const result = blankFrame(frame);
  for (let i = 0; i < frame.rgba.length; i++) {
    if (i % 4 === 3) continue;
    const level = frame.rgba[i];
    const light = lights[level] + deviations[level] * gaussian(noiseKey, grey ? i >> 2 : i);
    result.rgba[i] = Math.round(255 * Math.min(Math.max(light, 0), 1) ** (1 / CAMERA_GAMMA));
  }
  return result;
}

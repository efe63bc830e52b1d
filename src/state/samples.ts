import { DEFAULT_DEGRADATION } from '../contract/degradation';
import type { Degradation, SourceBlob } from '../contract/messages';
import { type PublishedRecording, REAL_RECORDINGS } from '../contract/real-recordings';

export interface Sample {
  id: string;
  name: string;
  credit: string;
  /** What to look at, in a sentence or two. */
  caption: string;
  /** A clean source in public/samples, and how Degrade turns it into a test case. */
  file?: string;
  degradation?: Degradation;
  real?: PublishedRecording;
}

const BRUSHES = { file: 'brushes.webp', credit: 'Photo by Trevor “Freespace”, CC BY 4.0' };

export const SIMULATED: Sample[] = [
  {
    id: 'blur',
    name: 'Dark and blurred: brushes',
    ...BRUSHES,
    caption: 'The camera moved while its shutter was open. The events tell how.',
    degradation: { ...DEFAULT_DEGRADATION, stops: -4, shutter: 3, motion: 6 },
  },
  {
    id: 'dark',
    name: 'Dark: brushes',
    ...BRUSHES,
    caption: 'A sharp frame with 128 times too little light. The events tell edges from noise.',
    degradation: { ...DEFAULT_DEGRADATION, stops: -7 },
  },
  {
    id: 'bright',
    name: 'Over-exposed: mountains',
    file: 'mountains.webp',
    credit: 'Photo by Aitzol Berasategi, CC BY 4.0',
    caption: 'Four times too much light. The events still see what the frame has clipped to white.',
    degradation: { ...DEFAULT_DEGRADATION, stops: 2 },
  },
  {
    id: 'failure',
    name: 'Failure case: chart and text',
    file: 'chart.webp',
    credit: 'Photo by Rachel Michetti, CC0, with our chart',
    caption: 'At the noise floor, colours drift and fine patterns smear, with events or without.',
    degradation: { ...DEFAULT_DEGRADATION, stops: -10, noise: 2 },
  },
];

export const REAL: Sample[] = REAL_RECORDINGS.map((real) => ({
  id: real.id,
  name: real.name,
  caption: real.caption,
  credit: `Recorded by ${real.makers}; ${real.licence}`,
  real,
}));

/** Events do next to nothing for it, so it is in no list. Links and pins may name it. */
const BOX: Sample = {
  id: 'motion',
  name: 'Object motion: box',
  file: 'box.webm',
  credit: 'Clip by the OpenCV contributors, Apache-2.0 and BSD-3-Clause',
  caption: '',
  degradation: { ...DEFAULT_DEGRADATION, stops: -6 },
};

export function sampleNamed(id: string | null | undefined): Sample | undefined {
  return [...SIMULATED, ...REAL, BOX].find((sample) => sample.id === id);
}

export function urlOf({ file }: Sample): string | undefined {
  return file && `samples/${file}`;
}

export async function fetchSample(sample: Sample, signal?: AbortSignal): Promise<SourceBlob[]> {
  const { file = '', real } = sample;
  if (real) {
    const files = await (await import('./real-samples')).keptFiles(real);
    if (!files) throw new Error(`${sample.name} is no longer in this browser. Choose it among the samples.`);
    return files;
  }
  const response = await fetch(`samples/${file}`, { signal });
  if (!response.ok)
    throw new Error(`The sample ${file} could not be downloaded (status ${response.status}).`);
  return [{ path: file, blob: await response.blob() }];
}

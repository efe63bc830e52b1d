import { DEFAULT_DEGRADATION } from '../contract/degradation';
import type { Degradation, SourceBlob } from '../contract/messages';

/** A clean source in public/samples, and how Degrade turns it into a test case. */
export interface Sample {
  id: string;
  name: string;
  file: string;
  credit: string;
  degradation: Degradation;
}

export const SAMPLES: Sample[] = [
  {
    id: 'dark',
    name: 'Dark: brushes',
    file: 'brushes.webp',
    credit: 'Photo by Trevor “Freespace”, CC BY 4.0',
    degradation: { ...DEFAULT_DEGRADATION, stops: -7 },
  },
  {
    id: 'bright',
    name: 'Over-exposed: mountains',
    file: 'mountains.webp',
    credit: 'Photo by Aitzol Berasategi, CC BY 4.0',
    degradation: { ...DEFAULT_DEGRADATION, stops: 2 },
  },
  {
    id: 'motion',
    name: 'Object motion: box',
    file: 'box.webm',
    credit: 'Clip by the OpenCV contributors, Apache-2.0 and BSD-3-Clause',
    degradation: { ...DEFAULT_DEGRADATION, stops: -6 },
  },
  {
    id: 'failure',
    name: 'Failure case: chart and text',
    file: 'chart.webp',
    credit: 'Photo by Rachel Michetti, CC0, with our chart',
    degradation: { ...DEFAULT_DEGRADATION, stops: -10, noise: 2 },
  },
];

export function urlOf({ file }: Sample): string {
  return `samples/${file}`;
}

export async function fetchSample(sample: Sample, signal?: AbortSignal): Promise<SourceBlob[]> {
  const response = await fetch(urlOf(sample), { signal });
  if (!response.ok)
    throw new Error(`The sample ${sample.file} could not be downloaded (status ${response.status}).`);
  return [{ path: sample.file, blob: await response.blob() }];
}

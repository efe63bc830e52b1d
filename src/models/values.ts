/** The named values that a model's stages start from. */

import { filterNeedsFrames } from '../events/filters';
import type { Manifest, Step } from './manifest';
import { stagesFor } from './stages';

/** The values that change with B. */
const PROMPT_VALUES = ['brightness', 'curve'];
/** In a repeated stage: k / repeat on its kth run, from 0, and 1 / repeat. */
const CLOCK_VALUES = ['time', 'timeStep'];

/** What a stage can read on the CPU beside a GPU. */
const CPU_VALUES = ['image', 'size', 'exposure', ...PROMPT_VALUES];

export function imageValue(offset: number): string {
  return offset === 0 ? 'image' : `image${offset > 0 ? '+' : ''}${offset}`;
}

/** The values that hold the frames, in order of time: `image-1`, `image`, `image+1` and so on. */
export function imageValues({ before, after } = { before: 0, after: 0 }): string[] {
  return Array.from({ length: before + 1 + after }, (_, index) => imageValue(index - before));
}

function valuesOfFrames({ frames }: Manifest): string[] {
  return [...imageValues(frames), 'curve', ...(frames ? ['frames'] : [])];
}

function sourceValues(manifest: Manifest): string[] {
  const { events, filter, exposure, state } = manifest;
  return [
    ...valuesOfFrames(manifest),
    'brightness',
    'size',
    ...(events ? ['voxels'] : []),
    ...(filter ? ['filtered'] : []),
    ...(exposure ? ['exposure'] : []),
    ...Object.keys(state?.shapes ?? {}),
  ];
}

/** What is read before any stage has made it, and by whom. */
function sourcesRead({ stages, output, shows }: Manifest): { value: string; reader: string }[] {
  const kept = new Set<string>();
  const reads = stages.flatMap(({ steps, keeps }) => {
    const made = new Set([...kept, ...CLOCK_VALUES]);
    for (const value of keeps) kept.add(value);
    return steps.flatMap(({ graph, inputs, outputs }) => {
      const unmade = inputs.filter(({ value }) => !made.has(value));
      for (const { value } of outputs) made.add(value);
      return unmade.map(({ value }) => ({ value, reader: graph }));
    });
  });
  const results = [{ value: output, label: 'the output' }, ...shows].filter(({ value }) => !kept.has(value));
  return [...reads, ...results.map(({ value, label }) => ({ value, reader: label }))];
}

/** What is wrong with the way that the stages are joined. */
export function wiringFaults(manifest: Manifest): string[] {
  const { stages, state } = manifest;
  const sources = sourceValues(manifest);
  const faults = sourcesRead(manifest)
    .filter(({ value }) => !sources.includes(value))
    .map(({ value, reader }) => `${reader} reads "${value}", which nothing provides`);
  for (const { steps, keeps } of stages) {
    const made = steps.flatMap(({ outputs }) => outputs.map(({ value }) => value));
    for (const value of keeps.filter((each) => !made.includes(each)))
      faults.push(`"keeps" reads "${value}", which nothing provides`);
  }
  if (manifest.wholeFrameOnCpu) {
    const { length } = manifest.stages.filter(({ wholeFrame }) => !wholeFrame);
    const whole = {
      ...manifest,
      stages: stages.filter(({ wholeFrame }) => wholeFrame),
      output: 'image',
      shows: [],
    };
    if (
      length === 0 ||
      manifest.range.join() !== '0,1' ||
      sourcesRead(whole).some(({ value }) => !CPU_VALUES.includes(value))
    )
      faults.push(
        `"wholeFrameOnCpu" needs another stage, the usual "range", and no values but ${CPU_VALUES.join(', ')}`,
      );
  }
  for (const name of Object.keys(state?.shapes ?? {})) {
    const users = stages.filter(
      ({ steps, keeps }) =>
        keeps.includes(name) || steps.some(({ inputs }) => inputs.some(({ value }) => value === name)),
    );
    if (!users.some(({ keeps }) => keeps.includes(name))) faults.push(`No stage writes the state "${name}"`);
    if (users.some(({ wholeFrame }) => wholeFrame))
      faults.push(`The state "${name}" belongs to a tile, so no "wholeFrame" stage may use it`);
    if (sources.indexOf(name) !== sources.lastIndexOf(name))
      faults.push(`A state cannot be called "${name}"`);
  }
  return faults;
}

export function readsB({ inputs }: Step): boolean {
  return inputs.some(({ value }) => PROMPT_VALUES.includes(value));
}

/** A model that reads no frame also runs on a recording of events alone. */
export function needsFrames(manifest: Manifest): boolean {
  if (manifest.filter) return filterNeedsFrames(manifest.filter);
  const ofFrames = valuesOfFrames(manifest);
  return sourcesRead(manifest).some(({ value }) => ofFrames.includes(value));
}

/** Of the steps that a move of B runs again. One without a stated cost is taken to be slow. */
export function costOfB({ stages, output, cascade }: Manifest): number {
  const moved = new Set<string>();
  let cost = 0;
  for (const { steps, keeps, wholeFrame, when } of stagesFor(stages, [output])) {
    const follows = steps.some((step) => readsB(step) || step.inputs.some(({ value }) => moved.has(value)));
    if (!follows && when === 'always') continue;
    for (const value of keeps) moved.add(value);
    if (!wholeFrame) cost += steps.reduce((sum, step) => sum + step.cost, 0);
  }
  return cost * cascade;
}

/** Learns by running a graph what it does not declare: the sizes that it takes, and what its outputs look like. */
import { UnloadableGraph } from '../../backends/value';
import { isCancellation, type Task } from '../../contract/task';
import type { Frame } from '../../imaging/frame';
import { quantise, solveTone } from '../../imaging/mean-matching';
import { type ManifestJson, parseManifest } from '../manifest';
import type { Model, ModelFiles, ModelRunner, Tried } from '../model';
import { withPictures } from './draft';
import type { ModelDraft, ModelForm } from './form';

/** Halvings, and the windows of common transformers on top of them. */
const MULTIPLES = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 24, 28, 32, 48, 56, 64, 128];
const STATE_STRIDES = [1, 2, 4, 8];

type Sizes = Pick<ModelForm, 'sizeMultiple' | 'strides'>;

export interface Bench {
  runner: ModelRunner;
  files: ModelFiles;
  manifestOf(form: ModelForm): ManifestJson;
}

/** The smallest first. */
function sizesToTry({ form, fixedSize }: ModelDraft): Sizes[] {
  if (fixedSize) return [{ sizeMultiple: 1, strides: form.strides }];
  const uniform = STATE_STRIDES.map((stride) =>
    Object.fromEntries(Object.keys(form.strides).map((name) => [name, stride])),
  );
  const distinct = new Map([form.strides, ...uniform].map((strides) => [JSON.stringify(strides), strides]));
  return [...distinct.values()].flatMap((strides) =>
    MULTIPLES.filter((multiple) => Object.values(strides).every((stride) => multiple % stride === 0)).map(
      (sizeMultiple) => ({ sizeMultiple, strides }),
    ),
  );
}

/** How many times smaller than the frame a value is, if that is a whole number. */
function shrinkageOf({ size }: Tried, [, , height, width]: readonly number[]): number | undefined {
  const factor = size.height / height;
  return Number.isInteger(factor) && size.width / width === factor ? factor : undefined;
}

function previewOf({ size }: Tried, data: Float32Array, framesBefore: number): Frame {
  const area = size.width * size.height;
  const start = data.length > 3 * area ? 3 * area * framesBefore : 0;
  const planes = Float32Array.from({ length: 3 * area }, (_, i) => data[(start + i) % data.length]);
  return quantise(planes, size, solveTone(planes, 'none', 0));
}

/** Only outputs at the frame's size can be shown. Without such a picture, the sizes were wrong. */
function draftAfter(
  draft: ModelDraft,
  form: ModelForm,
  tried: Tried,
  isPreviewed: boolean,
): ModelDraft | undefined {
  const valueOf = (name: string): { dims: readonly number[]; data: Float32Array } =>
    tried.values.get(name === form.output ? 'output' : `shown ${name}`) ?? {
      dims: [],
      data: new Float32Array(),
    };
  const shrinkage = (name: string): number | undefined => shrinkageOf(tried, valueOf(name).dims);
  const whole = draft.pictures.filter(({ name }) => shrinkage(name) === 1);
  if (whole.length === 0 || draft.pictures.some(({ name }) => !shrinkage(name))) return undefined;
  const shown = Object.entries(form.shown)
    .filter(([name]) => shrinkage(name) === 1)
    .map(([name, as]) => {
      const isSigned = as === 'mask' && valueOf(name).data.some((value) => value < -0.5);
      return [name, isSigned ? 'polarity' : as] as const;
    });
  const pictures = whole.map(({ name }) => ({
    name,
    preview: isPreviewed ? previewOf(tried, valueOf(name).data, form.framesBefore) : undefined,
  }));
  return withPictures({ ...draft, form: { ...form, shown: Object.fromEntries(shown) } }, pictures);
}

/** A graph that runs at no size keeps its draft, and says what is wrong when it is added. */
export async function tryDraft(draft: ModelDraft, bench: Bench, task: Task): Promise<ModelDraft> {
  const { runner, files } = bench;
  let model: Model | undefined;
  const attempt = async (sizes: Sizes, on: 'noise' | 'frame'): Promise<ModelDraft | undefined> => {
    const form = { ...draft.form, ...sizes, output: draft.pictures.at(0)?.name ?? '' };
    try {
      model = { manifest: parseManifest(bench.manifestOf(form)), files };
      return draftAfter(draft, form, await runner.try(model, on, task), on === 'frame');
    } catch (error) {
      if (isCancellation(error)) throw error;
      // No other size can help.
      return error instanceof UnloadableGraph ? draft : undefined;
    }
  };
  try {
    const all = sizesToTry(draft);
    for (const [index, sizes] of all.entries()) {
      await task.step('Trying the graph', index / all.length);
      const found = await attempt(sizes, 'noise');
      if (found) return (found.pictures.length > 1 && (await attempt(sizes, 'frame'))) || found;
    }
    return draft;
  } finally {
    if (model) await runner.close(model);
  }
}

import { describeShape, type OnnxInfo, type Port } from '../../backends/onnx/info';
import { nameOf, stemOf } from '../../formats/paths';
import type { MatchMethod } from '../../imaging/mean-matching';
import { type EventSpec, SEE_NET_EVENTS } from '../event-spec';
import type { ManifestJson } from '../manifest';

const VALUE_RANGES = { '0 to 1': [0, 1], '−1 to 1': [-1, 1], '0 to 255': [0, 255] } satisfies Record<
  string,
  [number, number]
>;

/** What a graph does not say about itself. An input is named, or '' if the model has none such. */
export interface ModelForm extends Pick<EventSpec, 'rule' | 'bins' | 'scale' | 'window'> {
  name: string;
  image: string;
  events: string;
  brightness: string;
  output: string;
  sizeMultiple: number;
  range: keyof typeof VALUE_RANGES;
  match: MatchMethod;
}

export interface ModelDraft {
  file: string;
  form: ModelForm;
  inputs: { name: string; shape: string }[];
  outputs: { name: string; shape: string }[];
  fixedSize?: { width: number; height: number };
}

const SHRINKING = /^(Conv|MaxPool|AveragePool|SpaceToDepth)$/;

/** How far the graph shrinks the frame at most. A Resize is taken to double it. */
function deepestStride({ nodes }: OnnxInfo): number {
  const strides = new Map<string, number>();
  let deepest = 1;
  for (const { operator, inputs, outputs, stride } of nodes) {
    const before = operator === 'Shape' ? 1 : Math.max(1, ...inputs.map((name) => strides.get(name) ?? 1));
    const growth = /^(Resize|Upsample)$/.test(operator) ? 2 : stride;
    const after = SHRINKING.test(operator) ? before * stride : Math.max(before / growth, 1);
    for (const name of outputs) strides.set(name, after);
    deepest = Math.max(deepest, after);
  }
  return Math.min(Math.round(deepest), 256);
}

const isMap = ({ shape }: Port): boolean => !shape || (shape.length === 4 && shape[3] !== 1);
const isColour = (port: Port): boolean => isMap(port) && (port.shape?.[1] ?? 3) === 3;

function fixedSizeOf(image: Port | undefined): ModelDraft['fixedSize'] {
  const [, , height, width] = image?.shape ?? [];
  return width && height ? { width, height } : undefined;
}

export function draftOf(path: string, info: OnnxInfo): ModelDraft {
  const { inputs, outputs } = info;
  const colours = inputs.filter(isColour);
  const image = colours.find(({ name }) => !/ev|vox/i.test(name)) ?? colours.at(0) ?? inputs.at(0);
  const events = inputs.find((port) => port !== image && isMap(port));
  const { rule, bins, scale, window } = SEE_NET_EVENTS;
  const listed = (ports: Port[]): ModelDraft['inputs'] =>
    ports.map(({ name, shape }) => ({ name, shape: describeShape(shape) }));
  const form: ModelForm = {
    name: nameOf(path).replace(/\.onnx$/i, ''),
    image: image?.name ?? '',
    events: events?.name ?? '',
    brightness: inputs.find((port) => port !== image && !isMap(port))?.name ?? '',
    output: (outputs.find(isColour) ?? outputs.at(0))?.name ?? '',
    rule,
    scale,
    window,
    bins: events?.shape?.[1] ?? bins,
    sizeMultiple: deepestStride(info),
    range: '0 to 1',
    match: 'none',
  };
  // Without B among its inputs, only mean matching makes the slider do anything.
  if (form.brightness === '') form.match = 'gain';
  return {
    file: nameOf(path),
    form,
    inputs: listed(inputs),
    outputs: listed(outputs),
    fixedSize: fixedSizeOf(image),
  };
}

function assertShape(port: Port, role: string, needed: (number | undefined)[]): void {
  if (!port.isFloat32)
    throw new Error(`The ${role} "${port.name}" is not float32. Export the model in float32.`);
  const fits =
    !port.shape ||
    (port.shape.length === needed.length &&
      port.shape.every((length, axis) => !length || (needed[axis] ?? length) === length));
  if (!fits)
    throw new Error(
      `The ${role} "${port.name}" is ${describeShape(port.shape)}, and has to be ${describeShape(needed)}.`,
    );
}

export function manifestOf(form: ModelForm, path: string, info: OnnxInfo): ManifestJson {
  const roles = Object.entries({
    image: form.image,
    voxels: form.events,
    brightness: form.brightness,
  }).filter(([, name]) => name !== '');
  for (const port of info.inputs) {
    const uses = roles.filter(([, name]) => name === port.name).length;
    if (uses !== 1)
      throw new Error(`The input "${port.name}" has to be exactly one of the image, the events and B.`);
  }
  const input = (name: string): Port | undefined => info.inputs.find((port) => port.name === name);
  const [image, events, brightness] = [form.image, form.events, form.brightness].map(input);
  const output = info.outputs.find((port) => port.name === form.output);
  if (!image || !output) throw new Error('A model needs an image among its inputs, and among its outputs.');
  assertShape(image, 'image', [1, 3, undefined, undefined]);
  assertShape(output, 'output', [1, 3, undefined, undefined]);
  if (events) assertShape(events, 'event grid', [1, form.bins, undefined, undefined]);
  if (brightness)
    assertShape(
      brightness,
      'B',
      (brightness.shape ?? []).slice(0, 4).map(() => 1),
    );
  const { name, rule, bins, scale, window, sizeMultiple } = form;
  const fixedSize = fixedSizeOf(image);
  return {
    formatVersion: 1,
    id:
      name
        .toLowerCase()
        .replace(/[^\p{L}\p{N}]+/gu, '-')
        .replace(/^-|-$/g, '') || stemOf(path),
    name,
    provenance: { weights: 'user', description: `Your model ${nameOf(path)}.` },
    ...(events && { events: { rule, bins, scale, window } }),
    ...(brightness && { brightnessRank: brightness.shape?.length ?? 4 }),
    ...(fixedSize ? { fixedSize } : { sizeMultiple }),
    range: VALUE_RANGES[form.range],
    stages: [
      {
        graph: nameOf(path),
        inputs: roles.map(([value, port]) => ({ name: port, value })),
        outputs: [{ name: output.name, value: 'output' }],
      },
    ],
    output: 'output',
    recipe: { match: form.match },
  };
}

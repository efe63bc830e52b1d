/** From a filled-in form to a model.json. */
import { describeShape, type OnnxInfo, type Port, type Shape } from '../../backends/onnx/info';
import { nameOf, stemOf } from '../../formats/paths';
import type { Size } from '../../imaging/frame';
import type { Axes, ManifestJson } from '../manifest';
import type { Span } from '../reach';
import type { StateShape } from '../state-spec';
import { type ModelForm, otherInputs, renewerOf, roleOf, VALUE_RANGES } from './form';
import { framesIn, isMap, layoutOf } from './ports';

interface Wire {
  name: string;
  value: string;
  axes?: Axes;
}

const NEIGHBOUR = /^image([-+][1-9])$/;

export function idOf(name: string, path: string): string {
  const id = name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-');
  return id.replace(/^-|-$/g, '') || stemOf(path);
}

export function fixedSizeOf(
  { image, events, channelsLast }: ModelForm,
  { inputs }: OnnxInfo,
): Size | undefined {
  const port = inputs.find(({ name }) => name === (image || events));
  const { width, height } = port ? layoutOf(port, channelsLast) : {};
  return width && height ? { width, height } : undefined;
}

function assertShape(port: Port, role: string, needed: Shape): void {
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

function wireOfMap(port: Port, role: string, value: string, channels: number, form: ModelForm): Wire {
  const { axes } = layoutOf(port, form.channelsLast);
  const size = [undefined, undefined];
  const shapes = {
    NHWC: [1, ...size, channels],
    NTCHW: [1, channels / 3, 3, ...size],
    NCTHW: [1, 3, channels / 3, ...size],
  };
  assertShape(
    port,
    role,
    axes && (axes === 'NHWC' || channels % 3 === 0) ? shapes[axes] : [1, channels, ...size],
  );
  return { name: port.name, value, ...(axes && { axes }) };
}

function wireOfNumber(port: Port, role: string, value: string): Wire {
  assertShape(
    port,
    role,
    (port.shape ?? []).slice(0, 4).map(() => 1),
  );
  return { name: port.name, value };
}

function stateShapeOf(port: Port, renewer: Port, { strides, channelsLast }: ModelForm): StateShape {
  const stride = Object.hasOwn(strides, port.name) ? strides[port.name] : 1;
  const shape = port.shape ?? renewer.shape ?? [1, undefined, undefined, undefined];
  assertShape(port, 'state', shape);
  const heightAxis = isMap(port) ? shape.length - (channelsLast ? 3 : 2) : Infinity;
  return shape.map((declared, axis) => {
    const length = declared ?? renewer.shape?.[axis];
    const side = ['height', 'width'][axis - heightAxis];
    if (length !== undefined) return length;
    if (side) return stride === 1 ? side : `${side}/${stride}`;
    if (axis === 0) return 1;
    throw new Error(
      `The state "${port.name}" is ${describeShape(shape)}. Export it with only its height and width free.`,
    );
  });
}

function portNamed(ports: Port[], name: string, kind: string): Port {
  const port = ports.find((each) => each.name === name);
  if (!port)
    throw new Error(
      `The graph has no ${kind} "${name}". It has ${ports.map((each) => each.name).join(', ')}.`,
    );
  return port;
}

/** All the neighbours that any input asks for. */
function spanOf(form: ModelForm, others: Port[], isStack: boolean): Span {
  if (isStack) return { before: form.framesBefore, after: form.framesAfter };
  const offsets = others.map(({ name }) => Number(NEIGHBOUR.exec(roleOf(form, name))?.[1] ?? 0));
  return { before: Math.abs(Math.min(0, ...offsets)), after: Math.max(0, ...offsets) };
}

function assertComplete(form: ModelForm, { inputs }: OnnxInfo): void {
  const named = [form.image, form.events, form.brightness];
  for (const { name } of inputs) {
    const role = roleOf(form, name);
    const hasRole = role === 'exposure' || NEIGHBOUR.test(role) || renewerOf(form, name) !== undefined;
    if ((named.filter((each) => each === name).length || Number(hasRole)) !== 1)
      throw new Error(
        `The input "${name}" has to be exactly one of the image, the events, B, a neighbouring frame, the exposure and a state.`,
      );
  }
  if (form.image === '' && form.events === '')
    throw new Error('A model needs an image or events among its inputs.');
  if (!Object.hasOwn(VALUE_RANGES, form.range))
    throw new Error(`The value range has to be one of: ${Object.keys(VALUE_RANGES).join(', ')}.`);
  if (form.output === '') {
    const names = Object.keys(form.shown).join(', ');
    throw new Error(`The graph has several image outputs: ${names}. Choose the output that is the result.`);
  }
}

export function manifestOf(form: ModelForm, path: string, info: OnnxInfo): ManifestJson {
  assertComplete(form, info);
  const { name, rule, bins, scale, window, sizeMultiple, channelsLast } = form;
  const [image, events, brightness] = [form.image, form.events, form.brightness].map((each) =>
    each === '' ? undefined : portNamed(info.inputs, each, 'input'),
  );
  const others = otherInputs(form, info.inputs);
  const isStack = image !== undefined && (framesIn(image, channelsLast) ?? 1) > 1;
  const span = spanOf(form, others, isStack);
  const stacked = 3 * (span.before + 1 + span.after);
  const exposure = others.find((port) => roleOf(form, port.name) === 'exposure');
  const states = others.flatMap((port) => {
    const renewer = renewerOf(form, port.name);
    // Graphs name their ports freely, so these get a prefix that no other value has.
    return renewer === undefined
      ? []
      : { port, renewer: portNamed(info.outputs, renewer, 'output'), value: `state ${port.name}` };
  });
  const renews = (port: string): boolean => states.some(({ renewer }) => renewer.name === port);
  if (renews(form.output))
    throw new Error(`The output "${form.output}" cannot be both the picture and a state.`);
  const shows = Object.entries(form.shown).flatMap(([label, as]) =>
    as === 'none' || label === form.output || renews(label) ? [] : { value: `shown ${label}`, label, as },
  );
  const wireOfResult = (output: string, value: string): Wire => {
    const port = portNamed(info.outputs, output, 'output');
    const isGrey = layoutOf(port, channelsLast).channels === 1;
    const channels = (framesIn(port, channelsLast) ?? 1) > 1 ? stacked : 3;
    return wireOfMap(port, 'output', value, isGrey ? 1 : channels, form);
  };
  const inputs = [
    image && wireOfMap(image, 'image', isStack ? 'frames' : 'image', isStack ? stacked : 3, form),
    events && wireOfMap(events, 'event grid', 'voxels', bins, form),
    brightness && wireOfNumber(brightness, 'B', 'brightness'),
    ...others.map((port) => {
      const role = roleOf(form, port.name);
      if (role === 'exposure') return wireOfNumber(port, role, role);
      return NEIGHBOUR.test(role) ? wireOfMap(port, 'frame', role, 3, form) : undefined;
    }),
    ...states.map(({ port, value }) => ({ name: port.name, value })),
  ].filter((wire) => wire !== undefined);
  const outputs = [
    wireOfResult(form.output, 'output'),
    ...shows.map(({ label, value }) => wireOfResult(label, value)),
    ...states.map(({ renewer, value }) => ({ name: renewer.name, value })),
  ];
  const shapes = states.map(
    ({ port, renewer, value }) => [value, stateShapeOf(port, renewer, form)] as const,
  );
  const fixedSize = fixedSizeOf(form, info);
  return {
    formatVersion: 1,
    id: idOf(name, path),
    name,
    provenance: { weights: 'user', description: `Your model ${nameOf(path)}.` },
    ...(events && { events: { rule, bins, scale, window } }),
    ...((isStack || stacked > 3) && { frames: span }),
    ...(exposure && { exposure: { unit: form.exposureUnit, rank: exposure.shape?.length ?? 4 } }),
    ...(states.length > 0 && { state: { shapes: Object.fromEntries(shapes) } }),
    ...(brightness && { brightnessRank: brightness.shape?.length ?? 4 }),
    ...(fixedSize ? { fixedSize } : { sizeMultiple }),
    range: VALUE_RANGES[form.range],
    stages: [{ graph: nameOf(path), inputs, outputs }],
    output: 'output',
    ...(shows.length > 0 && { shows }),
    recipe: { match: form.match },
  };
}

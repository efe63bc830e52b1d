/** Fills in the form from what a graph declares. */
import { describeShape, type OnnxInfo, type Port } from '../../backends/onnx/info';
import { nameOf } from '../../formats/paths';
import { SEE_NET_EVENTS } from '../event-spec';
import { type DraftPort, type ModelDraft, type ModelForm, renewerOf } from './form';
import { fixedSizeOf } from './form-manifest';
import { framesIn, isChannelsLast, isMap, layoutOf, stridesOf } from './ports';
import { rolesOf } from './roles';

function listed({ name, shape }: Port): DraftPort {
  return { name, shape: describeShape(shape) };
}

/** Several are left for the user to choose from, since the first is often an illumination map. */
export function withPictures(draft: ModelDraft, pictures: ModelDraft['pictures']): ModelDraft {
  return {
    ...draft,
    pictures,
    form: { ...draft.form, output: pictures.length === 1 ? pictures[0].name : '' },
  };
}

export function draftOf(path: string, info: OnnxInfo): ModelDraft {
  const channelsLast = isChannelsLast(info);
  const roles = rolesOf(info, channelsLast);
  const input = (name: string): Port | undefined => info.inputs.find((port) => port.name === name);
  const [image, events] = [input(roles.image), input(roles.events)];
  const frames = (image && framesIn(image, channelsLast)) ?? 1;
  const strides = stridesOf(info);
  const { rule, bins, scale, window } = SEE_NET_EVENTS;
  const form: ModelForm = {
    name: nameOf(path).replace(/\.onnx$/i, ''),
    ...roles,
    strides: {},
    framesBefore: Math.floor(frames / 2),
    framesAfter: Math.floor((frames - 1) / 2),
    exposureUnit: 'ms',
    output: '',
    shown: {},
    channelsLast,
    // Nearly every network that makes pictures from events alone follows E2VID.
    rule: image ? rule : 'bilinear',
    scale,
    window: image ? window : 'before',
    bins: (events && layoutOf(events, channelsLast).channels) ?? bins,
    sizeMultiple: Math.round([...strides.values()].reduce((a, b) => Math.max(a, b), 1)),
    range: '0 to 1',
    // Without B among its inputs, only mean matching makes the slider do anything.
    match: roles.brightness === '' ? 'gain' : 'none',
  };
  const states = info.inputs.flatMap(({ name }) => {
    const renewer = renewerOf(form, name);
    return renewer === undefined ? [] : { name, renewer };
  });
  form.strides = Object.fromEntries(
    states.map(({ name, renewer }) => [name, Math.round(strides.get(renewer) ?? 1)]),
  );
  // A state would see each event twice under windows that overlap.
  if (states.length > 0) form.window = 'before';
  const results = info.outputs.filter((port) => !states.some(({ renewer }) => renewer === port.name));
  const maps = results.filter((port) => isMap(port) && port.isFloat32);
  const colours = maps.filter((port) => [1, frames].includes(framesIn(port, channelsLast) ?? 0));
  const greys = maps.filter((port) => layoutOf(port, channelsLast).channels === 1);
  form.shown = Object.fromEntries([
    ...colours.map(({ name }) => [name, 'picture'] as const),
    ...greys.map(({ name }) => [name, 'mask'] as const),
  ]);
  const pictures = [colours, greys].find(({ length }) => length > 0) ?? results.slice(0, 1);
  const draft = {
    file: nameOf(path),
    form,
    inputs: info.inputs.map((port) => ({
      ...listed(port),
      isStack: (framesIn(port, channelsLast) ?? 1) > 1,
    })),
    outputs: info.outputs.map(listed),
    pictures: [],
    fixedSize: fixedSizeOf(form, info),
  };
  return withPictures(
    draft,
    pictures.map(({ name }) => ({ name })),
  );
}

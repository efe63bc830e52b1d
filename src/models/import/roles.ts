/** Which of a graph's ports is what, going by their names and shapes. */
import type { OnnxInfo, Port } from '../../backends/onnx/info';
import { imageValue } from '../values';
import type { ModelForm, Role } from './form';
import { framesIn, isMap, layoutOf } from './ports';

const EVENTS = /vox|event|(^|[^a-z])ev[st]?($|[^a-z])/i;
const STATE = /state|hidden|cell|memory|lstm|gru|^(prev_?)?[hc]_?\d*(_?(in|out))?$/i;
const EARLIER = /prev|last|before|past/i;
const LATER = /next|after|future/i;
const EXPOSURE = /expo|shutter/i;
const AFFIXES = /new|next|updated|out(put)?|prev(ious)?|old|last|(?<![a-z])in(put)?(?![a-z])|[^a-z\d]/g;

const stemOf = ({ name }: Port): string => name.toLowerCase().replace(AFFIXES, '');
const numberIn = ({ name }: Port): number => Number(/\d+/.exec(name)?.[0] ?? 0);

function isAlike({ shape: a }: Port, { shape: b }: Port): boolean {
  if (!a || !b) return true;
  return a.length === b.length && a.every((length, axis) => !length || (b[axis] ?? length) === length);
}

/** Each input that is a state, with the output that renews it. Outputs of a like name go first. */
function statesOf({ inputs, outputs }: OnnxInfo, channelsLast: boolean): Map<Port, Port> {
  const isPicture = (port: Port): boolean =>
    isMap(port) && [1, 3].includes(layoutOf(port, channelsLast).channels ?? 3);
  const mayBeState = (port: Port): boolean =>
    STATE.test(port.name) ||
    !(isPicture(port) || EVENTS.test(port.name) || port.shape?.every((n) => (n ?? 1) === 1));
  const pairs = new Map<Port, Port>();
  const pairBy = (fits: (input: Port, output: Port) => boolean): void => {
    for (const input of inputs.filter((port) => mayBeState(port) && !pairs.has(port))) {
      const free = outputs.filter((output) => ![...pairs.values()].includes(output));
      const output = free.find((each) => isAlike(input, each) && fits(input, each));
      if (output && free.length > 1) pairs.set(input, output);
    }
  };
  pairBy((input, output) => stemOf(input) !== '' && stemOf(input) === stemOf(output));
  pairBy((_, output) => STATE.test(output.name));
  pairBy((_, output) => !isPicture(output));
  return pairs;
}

/** Separate frames, by their offset from the one that is restored. */
function offsetsOf(colours: Port[]): Map<Port, number> {
  const plain = colours.filter(({ name }) => !EARLIER.test(name) && !LATER.test(name));
  const lettersOf = ({ name }: Port): string => name.replace(/\d+/g, '');
  const series = plain
    .filter((port) => lettersOf(port) === lettersOf(plain[0]))
    .sort((a, b) => numberIn(a) - numberIn(b));
  const offsets = new Map(series.map((port, index) => [port, index - Math.floor(series.length / 2)]));
  for (const port of colours.filter((each) => !plain.includes(each)))
    offsets.set(port, offsets.size === 0 ? 0 : (EARLIER.test(port.name) ? -1 : 1) * (numberIn(port) || 1));
  return offsets;
}

export function rolesOf(
  info: OnnxInfo,
  channelsLast: boolean,
): Pick<ModelForm, 'image' | 'events' | 'brightness' | 'roles'> {
  const states = statesOf(info, channelsLast);
  const inputs = info.inputs.filter((port) => !states.has(port));
  const maps = inputs.filter(isMap);
  const unnamed = maps.filter(({ name }) => !EVENTS.test(name));
  const offsets = offsetsOf(unnamed.filter((port) => framesIn(port, channelsLast) === 1));
  const image =
    [...offsets].find(([, offset]) => offset === 0)?.[0] ??
    unnamed.find((port) => framesIn(port, channelsLast)) ??
    // A grey image is refused as one, and not taken for a grid of one bin.
    unnamed.find((port) => layoutOf(port, channelsLast).channels === 1);
  const rest = maps.filter((port) => port !== image && !offsets.has(port));
  const numbers = inputs.filter((port) => !isMap(port));
  const exposure = numbers.find(({ name }) => EXPOSURE.test(name));
  const roles = new Map<string, Role>();
  for (const [{ name }, offset] of offsets) if (offset !== 0) roles.set(name, imageValue(offset));
  for (const [{ name }, output] of states) roles.set(name, `state ${output.name}`);
  if (exposure) roles.set(exposure.name, 'exposure');
  return {
    image: image?.name ?? '',
    events: (rest.find(({ name }) => EVENTS.test(name)) ?? rest.at(0))?.name ?? '',
    brightness: numbers.find((port) => port !== exposure)?.name ?? '',
    roles: Object.fromEntries(roles),
  };
}

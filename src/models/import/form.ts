/** The form for a graph that comes without a model.json. */
import type { Frame, Size } from '../../imaging/frame';
import type { MatchMethod } from '../../imaging/mean-matching';
import type { EventSpec } from '../event-spec';
import type { EXPOSURE_UNITS, Manifest } from '../manifest';

export const VALUE_RANGES = { '0 to 1': [0, 1], '−1 to 1': [-1, 1], '0 to 255': [0, 255] } satisfies Record<
  string,
  [number, number]
>;

/** `image-1` and the like, `exposure`, or `state` and the name of the output that renews it. */
export type Role = string;

/** What a graph does not say about itself. A port is named, or '' if the model has none such. */
export interface ModelForm extends Pick<EventSpec, 'rule' | 'bins' | 'scale' | 'window'> {
  name: string;
  image: string;
  events: string;
  brightness: string;
  /** Of the other inputs. */
  roles: Record<string, Role>;
  /** How many times smaller than the frame each state is. */
  strides: Record<string, number>;
  /** The neighbours within the image input, where that holds several frames. */
  framesBefore: number;
  framesAfter: number;
  exposureUnit: (typeof EXPOSURE_UNITS)[number];
  output: string;
  /** The outputs that the events pane offers, unless one is the picture. */
  shown: Record<string, Manifest['shows'][number]['as'] | 'none'>;
  channelsLast: boolean;
  sizeMultiple: number;
  range: keyof typeof VALUE_RANGES;
  match: MatchMethod;
}

export interface DraftPort {
  name: string;
  shape: string;
}

export interface ModelDraft {
  file: string;
  form: ModelForm;
  /** `isStack` marks one that holds several frames. */
  inputs: (DraftPort & { isStack: boolean })[];
  outputs: DraftPort[];
  /** The outputs that may be the picture, with what each made of the frame on screen. */
  pictures: { name: string; preview?: Frame }[];
  fixedSize?: Size;
}

/** The inputs that are not the image, the events or B. */
export function otherInputs<T extends { name: string }>(form: ModelForm, inputs: T[]): T[] {
  return inputs.filter(({ name }) => ![form.image, form.events, form.brightness].includes(name));
}

export function roleOf({ roles }: ModelForm, input: string): Role {
  return Object.hasOwn(roles, input) ? roles[input] : '';
}

/** The output that renews an input, if that is a state. */
export function renewerOf(form: ModelForm, input: string): string | undefined {
  return /^state (.+)/s.exec(roleOf(form, input))?.[1];
}

/** For a script, which gives only what it changes. */
export function filledForm({ form }: ModelDraft, changes: Partial<ModelForm>): ModelForm {
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  const unknown = given.find(([name]) => !Object.hasOwn(form, name))?.[0];
  if (unknown !== undefined)
    throw new Error(`The form has no field "${unknown}". Choose from ${Object.keys(form).join(', ')}.`);
  return { ...form, ...Object.fromEntries(given) };
}

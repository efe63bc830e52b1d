/** The options' types, and their parsers. */
import { InvalidArgumentError } from 'commander';
import {
  changedDegradation,
  DEFAULT_DEGRADATION,
  type Degradation,
  degradation as degradationSchema,
} from '../contract/degradation';
import { parse } from '../contract/parse';
import { DEFAULT_SETTINGS, eventOptions, recipeChanges, type Settings } from '../contract/settings';
import { messageOf } from '../contract/task';
import type { Choices } from '../formats/report';

export interface Shard {
  /** From 1 to `count`. */
  index: number;
  count: number;
}

export interface RuntimeOptions {
  runtime: 'auto' | 'native' | 'cuda' | 'wasm';
  threads: number;
}

export interface RunOptions extends RuntimeOptions {
  events: boolean;
  set: Pick<Settings, 'recipe' | 'events'>;
  choose: Choices;
  form: Choices;
  shard?: Shard;
}

export function wholeNumber(least: number, most = Infinity): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(
      `Give a whole number from ${least}${most < Infinity ? ` to ${most}` : ' up'}.`,
    );
  };
}

export function shard(text: string): Shard {
  const [index, count] = (/^(\d+)\/(\d+)$/.exec(text) ?? []).slice(1).map(Number);
  if (!(index >= 1 && index <= count)) throw new InvalidArgumentError('Give k/n, with k from 1 to n.');
  return { index, count };
}

/** Shards are runs of neighbouring frames, which share what is read and any state. */
export function isInShard(
  place: number,
  frames: number,
  { index, count }: Shard = { index: 1, count: 1 },
): boolean {
  return Math.floor((place * count) / frames) === index - 1;
}

export function brightness(text: string): number | 'reference' {
  if (text === 'reference') return text;
  if (text.trim() !== '' && Number(text) >= 0 && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError('Give a number from 0 to 1, or "reference".');
}

export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

export function assignment(text: string, earlier: Choices): Choices {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('Give NAME=VALUE.');
  return { ...earlier, [name]: value };
}

export const SETTING_NAMES = Object.keys({ ...recipeChanges.shape, ...eventOptions.shape });

function typed(written: string): unknown {
  if (written === 'true' || written === 'false') return written === 'true';
  return written.trim() === '' || Number.isNaN(Number(written)) ? written : Number(written);
}

export function degradation(text: string, earlier = DEFAULT_DEGRADATION): Degradation {
  const [[name, written]] = Object.entries(assignment(text, {}));
  try {
    return parse(degradationSchema, changedDegradation(earlier, { [name]: typed(written) }));
  } catch (error) {
    throw new InvalidArgumentError(messageOf(error));
  }
}

export function setting(text: string, earlier: RunOptions['set']): RunOptions['set'] {
  const [[name, written]] = Object.entries(assignment(text, {}));
  if (!SETTING_NAMES.includes(name))
    throw new InvalidArgumentError(`Choose from ${SETTING_NAMES.join(', ')}.`);
  const change = { [name]: typed(written) };
  try {
    return {
      recipe: parse(recipeChanges, { ...earlier.recipe, ...change }),
      events: parse(eventOptions, { ...earlier.events, ...change }),
    };
  } catch (error) {
    throw new InvalidArgumentError(messageOf(error));
  }
}

export function settingsOf({ events, set }: RunOptions, model: string): Settings {
  return { ...DEFAULT_SETTINGS, ...set, model, useEvents: events };
}

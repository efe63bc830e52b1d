import { png } from './image-files';
import { randomRows, scene } from './synthetic';

export const frame = (options) => png(scene(64, 48, options));
export const named = (names, make) => Object.fromEntries(names.map((name, index) => [name, make(index)]));
export const moving = (names, gain = 1) => named(names, (shift) => frame({ shift, gain }));
export const unrelated = (names, gain = 1) => named(names, (seed) => frame({ seed, gain }));
export const eventsOf = (index) => randomRows(100, { seed: index, start: 40_000 * index });

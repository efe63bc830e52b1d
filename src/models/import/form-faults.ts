/** Says what is wrong with a form by its own fields, since its user never sees the model.json that it becomes. */
import { core } from 'zod/mini';
import { MATCH_METHODS } from '../../imaging/mean-matching';
import { EXPOSURE_UNITS, type ManifestJson, parseManifest } from '../manifest';

/** By the start of the path in model.json. */
const RULES = Object.entries({
  name: 'Give the model a name.',
  'events.bins': 'Bins must be a whole number from 1 to 256.',
  'events.scale': 'The voxel scale must be a number.',
  'events.rule': 'The voxel rule must be sign, sum, bilinear or anchored.',
  'events.window': 'The event window must be around, before, after or exposure.',
  frames: 'The frames before and after must be whole numbers from 0 to 8.',
  sizeMultiple: 'The size multiple must be a whole number from 1 to 256.',
  fixedSize:
    'A fixed size must be from 8 to 4096 pixels a side. Export the graph with its height and width free.',
  state: 'A state’s stride must be a whole number from 1 to 256.',
  'exposure.unit': `The exposure’s unit must be one of ${EXPOSURE_UNITS.join(', ')}.`,
  'recipe.match': `Mean matching must be one of ${MATCH_METHODS.join(', ')}.`,
});

function sentenceOf({ path, message }: core.$ZodIssue): string {
  return RULES.find(([start]) => path.join('.').startsWith(start))?.[1] ?? message.replace(/\.?$/, '.');
}

export function assertSoundForm(made: ManifestJson): void {
  try {
    parseManifest(made);
  } catch (error) {
    const cause = error instanceof Error ? error.cause : undefined;
    if (!(cause instanceof core.$ZodError)) throw error;
    throw new Error([...new Set(cause.issues.map(sentenceOf))].join(' '), { cause });
  }
}

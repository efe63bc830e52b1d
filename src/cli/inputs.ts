import { UNWATCHED } from '../contract/task';
import { type DatasetPair, type PairListing, pairsOfScenes } from '../engine/jobs/dataset-pairs';
import { catalogueFiles, catalogueParts, nothingToOpen } from '../formats/catalogue';
import { problemOf } from '../formats/folders/classify';
import type { Scene } from '../formats/folders/scenes';
import { mayBeData } from '../formats/open';
import { listSome } from '../formats/paths';
import { assertOffered, type Choices, type Report } from '../formats/report';
import { MOST_FILES_HANDED_OVER, treeOfFiles } from '../formats/tree/tree';
import { explain, UsageError } from './exit';
import type { ListedFile } from './files';

/** Under one B, or for Degrade, a recording is taken whole and once, whatever references it has. */
export const WITHOUT_REFERENCES: Choices = { seeReference: '', references: 'none' };

async function* each(scenes: Scene[]): AsyncIterable<Scene> {
  yield* scenes;
}

/** Every recording among the files. It says what it has inferred, and what nothing reads. */
export async function* pairsOfFiles(
  files: ListedFile[],
  choices: Choices,
  needsPrompt: boolean,
): PairListing {
  const parts =
    files.length > MOST_FILES_HANDED_OVER
      ? catalogueParts(treeOfFiles(files), '', UNWATCHED)
      : [await catalogueFiles(files, UNWATCHED)];
  const pairs: DatasetPair[] = [];
  // The loose files above a part come with each.
  const seen = new Set<string>();
  const isNew = (text: string): boolean => !seen.has(text) && Boolean(seen.add(text));
  const decided = new Set<string>();
  const notes: string[] = [];
  const onReport = (label: string, { notes: own, leftOut, decisions, choices: given }: Report): void => {
    const others = [...own].filter((note) => !leftOut.some((text) => note.includes(text)));
    notes.push(...others.map((note) => `${label}: ${note}`));
    for (const decision of decisions) {
      decided.add(decision.id);
      if (decision.id in given) assertOffered(decision, given[decision.id]);
    }
  };
  let refusal: Error | undefined;
  let hasScenes = false;
  for await (const part of parts) {
    refusal ??= nothingToOpen(part);
    hasScenes ||= part.scenes.length > 0;
    const scenes = part.scenes.filter((scene) => isNew(scene.label));
    const wanted = { choicesFor: () => choices, needsPrompt, onReport, explain };
    pairs.push(...(yield* pairsOfScenes(each(scenes), wanted, UNWATCHED)));
    const unused = hasScenes ? part.drop.unused().filter(({ path }) => isNew(`/${path}`)) : [];
    for (const entry of unused.filter(mayBeData)) yield { skipped: problemOf(entry).message };
    const others = unused.filter((entry) => !mayBeData(entry)).map(({ path }) => path);
    if (others.length > 0) notes.push(`Not read: ${listSome(others)}.`);
    for (const note of notes.splice(0)) yield { note };
  }
  if (!hasScenes) throw refusal ?? new Error('There are no files.');
  const unknown = Object.keys(choices).find(
    (id) => !decided.has(id) && !Object.hasOwn(WITHOUT_REFERENCES, id),
  );
  if (unknown !== undefined && pairs.length > 0)
    throw new UsageError(
      `These files have no "${unknown}" to choose, only: ${[...decided].join(', ') || 'nothing'}.`,
    );
  return pairs;
}

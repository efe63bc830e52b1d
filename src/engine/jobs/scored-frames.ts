/** Which frames can be scored: those with a reference, for which every folder of results has a picture. */
import { counted } from '../../contract/counts';
import type { JobUpdate } from '../../contract/jobs';
import { listSome } from '../../formats/paths';
import { isInFolderOf, type ResultSet } from '../../formats/results/result-set';
import type { SourceFile } from '../../formats/source-file';
import type { DatasetPair } from './dataset-pairs';

export interface Part {
  pair: DatasetPair;
  frames: number[];
}

function filesOf(results: ResultSet, pair: DatasetPair): (SourceFile | undefined)[] {
  return pair.names.map((name, frame) =>
    results.find(pair, [name, ...(pair.referenceNames?.slice(frame, frame + 1) ?? [])]),
  );
}

function* withResults(parts: Part[], results: ResultSet, isDataset: boolean): Generator<JobUpdate, Part[]> {
  const found = parts.map(({ pair }) => filesOf(results, pair));
  const inputs = new Map<SourceFile | undefined, Set<string>>();
  for (const [index, { pair }] of parts.entries())
    for (const file of found[index])
      inputs.set(file, (inputs.get(file) ?? new Set()).add(pair.path ?? pair.name));
  const kept: Part[] = [];
  for (const [index, { pair, frames }] of parts.entries()) {
    // Scenes often number their frames alike, and then only its folder says whose a picture is.
    const isPaired = (frame: number): boolean => {
      const file = found[index][frame];
      return file !== undefined && (inputs.get(file)?.size === 1 || isInFolderOf(pair, file));
    };
    const lacking = frames.filter((frame) => !isPaired(frame));
    const isUnclear = lacking.some((frame) => found[index][frame]);
    const names = listSome(
      lacking.map((frame) => pair.names[frame]),
      3,
    );
    const advice = isUnclear ? ' Other scenes have frames of those names, so give each scene a folder.' : '';
    if (lacking.length > 0)
      yield {
        skipped: `${results.name} lacks ${counted(lacking.length, 'frame')} of ${pair.label}: ${names}.${advice}`,
      };
    kept.push({ pair, frames: frames.filter(isPaired) });
  }
  const unused = results.files.filter((file) => !inputs.has(file)).map(({ path }) => path);
  if (isDataset && unused.length > 0)
    yield {
      note: `${results.name} has ${counted(unused.length, 'picture')} that no frame is named like: ${listSome(unused, 3)}.`,
    };
  return kept;
}

export function* scoredFrames(
  pairs: DatasetPair[],
  results: ResultSet[],
  { every, isDataset }: { every: number; isDataset: boolean },
): Generator<JobUpdate, Part[]> {
  for (const { label, referenceNames } of pairs)
    if (!referenceNames) yield { skipped: `${label} has no reference frames.` };
  let parts = pairs
    .filter(({ referenceNames }) => referenceNames)
    .map((pair) => ({ pair, frames: [...pair.names.keys()].filter((frame) => frame % every === 0) }));
  for (const each of results) parts = yield* withResults(parts, each, isDataset);
  return parts.filter(({ frames }) => frames.length > 0);
}

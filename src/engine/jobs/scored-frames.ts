/** Which frames can be scored: those with a reference, for which every folder of results has a picture. */
import { counted } from '../../contract/counts';
import type { JobUpdate } from '../../contract/jobs';
import { listSome } from '../../formats/paths';
import { isInFolderOf, type ResultSet } from '../../formats/results/result-set';
import { finalFrames } from '../../formats/results/see-names';
import type { SourceFile } from '../../formats/source-file';
import type { DatasetPair } from './dataset-pairs';

export interface Part {
  pair: DatasetPair;
  frames: number[];
}

/** By frame. */
type Found = (SourceFile | undefined)[];

function filesOf(results: ResultSet, pair: DatasetPair): Found {
  return pair.names.map((name, frame) =>
    results.find(pair, [name, ...(pair.referenceNames?.slice(frame, frame + 1) ?? [])]),
  );
}

function adviceFor(results: ResultSet, pair: DatasetPair, lacking: number[], found: Found): string {
  if (lacking.some((frame) => found[frame]))
    return ' Other scenes have frames of those names, so give each scene a folder.';
  const named = lacking.slice(0, 1).flatMap((frame) => results.namedLike(pair.names[frame]));
  if (named.length === 0) return '';
  const paths = named.map(({ path }) => path);
  return ` It has ${listSome(paths, 3)}, but in no folder that is called after this scene.`;
}

function holdsFinalPhase(results: ResultSet, pair: DatasetPair): boolean {
  if (!pair.see) return false;
  const held = filesOf(results, pair).flatMap((file, frame) => (file ? frame : []));
  return held.length > 0 && held.join() === finalFrames(pair.names).join();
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
    const names = listSome(
      lacking.map((frame) => pair.names[frame]),
      3,
    );
    const advice = adviceFor(results, pair, lacking, found[index]);
    if (lacking.length > 0)
      yield {
        skipped: `${results.name} lacks ${counted(lacking.length, 'frame')} of ${pair.label}: ${names}.${advice}`,
      };
    kept.push({ pair, frames: frames.filter(isPaired) });
  }
  const unused = results.files.filter((file) => !inputs.has(file)).map(({ path }) => path);
  if (isDataset && unused.length > 0)
    yield {
      note: `${results.name} has ${counted(unused.length, 'picture')} for no frame: ${listSome(unused, 3)}.`,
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
  const submitted = new Set(pairs.filter((pair) => results.some((each) => holdsFinalPhase(each, pair))));
  if (submitted.size > 0)
    yield { note: 'The results hold the frames of the challenge’s final phase, so only those are scored.' };
  let parts = pairs
    .filter(({ referenceNames }) => referenceNames)
    .map((pair) => {
      const frames = submitted.has(pair) ? finalFrames(pair.names) : [...pair.names.keys()];
      return { pair, frames: frames.filter((frame) => (frame - frames[0]) % every === 0) };
    });
  for (const each of results) parts = yield* withResults(parts, each, isDataset);
  return parts.filter(({ frames }) => frames.length > 0);
}

import {
  createWriteStream,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { Writable } from 'node:stream';
import { counted } from '../contract/counts';
import { assertSubmittable, planSubmission } from '../engine/jobs/submission';
import { hasZipName } from '../formats/paths';
import { Archive } from '../formats/zip/writer';
import { EXIT, UsageError } from './exit';
import { digestOf, identityOf, listFiles, partialOf } from './files';
import { helperCount, runHelpers } from './helpers';
import { pairsOfFiles } from './inputs';
import { addModel } from './methods';
import { type RunOptions, settingsOf } from './options';
import { writePictures } from './picture-folder';
import { startEngine } from './platform';
import { Progress, say } from './terminal';

export interface SubmitOptions extends RunOptions {
  out: string;
  model: string;
  frames?: string;
}

/** It takes away the pictures that it has packed, and nothing else. */
async function moveIntoZip(folder: string, paths: string[], zip: string): Promise<void> {
  const partial = partialOf(zip);
  const archive = new Archive(Writable.toWeb(createWriteStream(partial)) as WritableStream);
  for (const path of paths) await archive.add(path, new Uint8Array(readFileSync(join(folder, path))));
  await archive.finish();
  renameSync(partial, zip);
  for (const path of paths) rmSync(join(folder, path));
  for (const each of new Set([...paths.map((path) => dirname(join(folder, path))), folder]))
    if (readdirSync(each).length === 0) rmdirSync(each);
}

export async function submit(inputs: string[], options: SubmitOptions): Promise<void> {
  const { out, shard, frames } = options;
  if (!hasZipName(out)) throw new UsageError('--out has to end in .zip.');
  if (frames !== undefined && !existsSync(frames)) throw new UsageError(`${frames} does not exist.`);
  const frameList = frames === undefined ? undefined : readFileSync(frames, 'utf8');
  const folder = `${out}.parts`;
  const files = listFiles(inputs, folder, out);
  const engine = await startEngine(options);
  const model = await addModel(engine, options.model, options.form);
  const settings = settingsOf(options, model.id);
  await runHelpers(helperCount(files, options), 'Restoring', options, out);
  const progress = new Progress('Restoring');
  const parts = planSubmission(await progress.through(pairsOfFiles(files, options.choose, true)), {
    settings,
    frameList,
  });
  const paths = parts.flatMap((part) => part.frames.map((frame) => part.pathOf(frame)));
  if (paths.length === 0) throw new Error('No pair has a frame between its first and its last.');
  const identity = digestOf([VERSION, identityOf(files), model.identity, settings, options.choose]);
  await writePictures(
    engine,
    parts,
    { folder, settings, identity, shard, check: assertSubmittable },
    progress,
  );
  if (shard)
    say(`Shard ${shard.index} of ${shard.count} is in ${folder}. Run this without --shard to make the zip.`);
  else {
    await moveIntoZip(folder, paths, out);
    say(
      `Wrote ${out} for the ${frames ? 'validation' : 'final'} phase: ${counted(paths.length, 'picture')} in ${counted(parts.length, 'folder')}.`,
    );
  }
  if (progress.skipped.length > 0 && !frames) process.exitCode = EXIT.incomplete;
}

import { resolve } from 'node:path';
import { counted } from '../contract/counts';
import type { DatasetPair } from '../engine/jobs/dataset-pairs';
import type { PicturePart } from '../engine/jobs/picture-files';
import { joinPath, stemOfFrame } from '../formats/paths';
import { seeFolderOf } from '../formats/results/see-names';
import { EXIT, UsageError } from './exit';
import { digestOf, identityOf, listFiles } from './files';
import { helperCount, runHelpers } from './helpers';
import { pairsOfFiles, WITHOUT_REFERENCES } from './inputs';
import { addModel } from './methods';
import { type RunOptions, settingsOf } from './options';
import { writePictures } from './picture-folder';
import { startEngine } from './platform';
import { Progress, say } from './terminal';

export interface RestoreOptions extends RunOptions {
  out: string;
  model: string;
  brightness?: number | 'reference';
}

/** A zip's member may be called anything, and must not lead out of the folder. */
function asFileName(name: string): string {
  return name.replace(/[/\\\0]|^\.+$/g, '_');
}

/** One recording's pictures lie in the folder itself. Several get the folders that tell them apart. */
function foldersOf(pairs: DatasetPair[]): string[] {
  const names = pairs.map(({ see, path, name }) =>
    (see?.group && see.mapping ? seeFolderOf(see) : (path ?? name)).split('/'),
  );
  const shared = names[0].findIndex((name, depth) => names.some((other) => other[depth] !== name));
  return names.map((each) => joinPath(...each.slice(shared < 0 ? names[0].length : shared).map(asFileName)));
}

function partsOf(pairs: DatasetPair[], needsFrames: boolean): PicturePart[] {
  return foldersOf(pairs).map((folder, index) => {
    const pair = pairs[index];
    const stemAt = (frame: number): string =>
      /^frame \d+$/.test(pair.names[frame] ?? 'frame 0')
        ? String(frame).padStart(6, '0')
        : stemOfFrame(pair.names[frame]);
    return {
      pair,
      frames: Array.from({ length: needsFrames ? pair.names.length : pair.positions }, (_, frame) => frame),
      pathOf: (frame) => joinPath(folder, `${asFileName(stemAt(frame))}.png`),
    };
  });
}

export async function restore(inputs: string[], options: RestoreOptions): Promise<void> {
  const { out, brightness, shard } = options;
  if (inputs.some((path) => resolve(path) === resolve(out)))
    throw new UsageError(
      '--out is also an input, so its pictures would be taken for frames. Choose another.',
    );
  const files = listFiles(inputs, out);
  const engine = await startEngine(options);
  const model = await addModel(engine, options.model, options.form);
  const isFixed = typeof brightness === 'number';
  const settings = { ...settingsOf(options, model.id), ...(isFixed && { brightness, fromReference: false }) };
  const choices = { ...(isFixed && WITHOUT_REFERENCES), ...options.choose };
  const helped = await runHelpers(helperCount(files, options), 'Restoring', options, out);
  const progress = new Progress('Restoring');
  const pairs = await progress.through(pairsOfFiles(files, choices, brightness === 'reference'));
  const { needsFrames, name } = engine.library.summary(model.id);
  for (const { label, names } of pairs)
    if (needsFrames && names.length === 0)
      progress.follow({
        skipped: `${label} holds events alone, and ${name} needs frames. Try --model complementary.`,
      });
  const usable = pairs.filter(({ names }) => !needsFrames || names.length > 0);
  if (usable.length === 0) throw new Error('There is nothing to restore.');
  const identity = digestOf([VERSION, identityOf(files), model.identity, settings, choices]);
  const run = { folder: out, settings, identity, shard };
  const last = await writePictures(engine, partsOf(usable, needsFrames), run, progress);
  const [written, kept] = [last.written + helped, last.kept - helped];
  say(
    `Wrote ${counted(written, 'picture')} to ${out}${kept > 0 ? `, where ${kept} more were done already` : ''}.`,
  );
  if (progress.skipped.length > 0) process.exitCode = written + kept > 0 ? EXIT.incomplete : EXIT.failed;
}

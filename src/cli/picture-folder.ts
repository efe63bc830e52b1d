/** Restores frames into a folder. Each file says which run made it, which is all that resuming and shards need. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { deflate } from 'node:zlib';
import type { Settings } from '../contract/settings';
import { UNWATCHED } from '../contract/task';
import type { Engine } from '../engine/engine';
import { frameCount, narrowed } from '../engine/jobs/each-frame';
import { type PictureFile, type PicturePart, pictureFiles } from '../engine/jobs/picture-files';
import { pngOf, pngRows, runOfPng } from '../formats/image/writer';
import { FileBlob } from './file-blob';
import { writeWhole } from './files';
import { isInShard, type Shard } from './options';
import { type Progress, tellParent } from './terminal';

const HEAD_BYTES = 8192;
const compress = promisify(deflate);

export interface PictureRun {
  folder: string;
  settings: Settings;
  /** Changes with anything that decides the pictures. */
  identity: string;
  shard?: Shard;
  check?: (file: PictureFile) => void;
}

/** An earlier run's picture may be replaced, but nobody else's. */
async function isDone(path: string, identity: string): Promise<boolean> {
  if (!existsSync(path)) return false;
  const run = runOfPng(await new FileBlob(path).slice(0, HEAD_BYTES).arrayBuffer());
  if (run === undefined)
    throw new Error(`${path} exists, and this command did not write it. Choose another --out.`);
  return run === identity;
}

/** Gives the number of pictures that it wrote, and of those that were there already. */
export async function writePictures(
  engine: Engine,
  parts: PicturePart[],
  { folder, settings, identity, shard, check }: PictureRun,
  progress: Progress,
): Promise<{ written: number; kept: number }> {
  const paths = new Set<string>();
  for (const path of parts.flatMap((part) => part.frames.map((frame) => part.pathOf(frame)))) {
    if (paths.has(path.toLowerCase())) throw new Error(`Two frames would both become ${path}. Rename one.`);
    paths.add(path.toLowerCase());
  }
  const own = narrowed(parts, (_part, _frame, place, count) => isInShard(place, count, shard));
  const done = new Set<string>();
  for (const path of own.flatMap((part) => part.frames.map((frame) => part.pathOf(frame))))
    if (await isDone(join(folder, path), identity)) done.add(path);
  const left = narrowed(own, (part, frame) => !done.has(part.pathOf(frame)));
  let written = 0;
  // One picture is compressed on another thread while the next is restored.
  let writing = Promise.resolve();
  for await (const file of pictureFiles(engine, left, settings, UNWATCHED)) {
    await writing;
    check?.(file);
    progress.follow({ fraction: file.fraction, skipped: 'problem' in file ? file.problem : undefined });
    if ('problem' in file) continue;
    const { path, picture, description, isReduced } = file;
    if (isReduced) {
      const note = `${path} is reduced, since the frame is too large for this model.`;
      progress.follow({ note });
      tellParent({ note });
    }
    const rows = pngRows(picture);
    writing = compress(rows, { level: 3, chunkSize: rows.length + 1024 }).then((data) =>
      writeWhole(join(folder, path), pngOf(picture, data, { ...description, run: identity })),
    );
    // It is awaited before the next one starts.
    writing.catch(() => undefined);
    written++;
  }
  await writing;
  tellParent({ written });
  return { written, kept: frameCount(own) - frameCount(left) };
}

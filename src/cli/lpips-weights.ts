/** LPIPS's weights are its makers', so they are read from a folder, and downloaded only when the user asks. */
import { createHash } from 'node:crypto';
import { createWriteStream, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { LPIPS_FILES, type PublishedFile } from '../contract/lpips-files';
import { messageOf } from '../contract/task';
import type { Lpips } from '../engine/lpips';
import { nameOf } from '../formats/paths';
import { sourceFile } from '../formats/source-file';
import type { LpipsNetwork } from '../metrics/list';
import { CHECKPOINT_NAME } from '../models/import/names';
import { UsageError } from './exit';
import { FileBlob } from './file-blob';
import { listFiles, partialOf } from './files';
import { say } from './terminal';

export async function fetchFile({ url, hash }: PublishedFile, path: string): Promise<void> {
  mkdirSync(dirname(path), { recursive: true });
  const [partial, digest] = [partialOf(path), createHash('sha256')];
  try {
    const { ok, status, body } = await fetch(url);
    if (!ok || !body) throw new Error(`status ${status}`);
    const hashing = async function* (chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
      for await (const chunk of chunks) yield digest.update(chunk) && chunk;
    };
    await pipeline(body as unknown as AsyncIterable<Uint8Array>, hashing, createWriteStream(partial));
    if (!digest.digest('hex').startsWith(hash))
      throw new Error('it is not the published file: its hash differs');
    renameSync(partial, path);
  } catch (cause) {
    const reason = messageOf(cause instanceof Error && cause.cause ? cause.cause : cause);
    throw new Error(`${url} could not be downloaded (${reason}).`, { cause });
  } finally {
    rmSync(partial, { force: true });
  }
}

export async function loadLpips(
  lpips: Lpips,
  networks: LpipsNetwork[],
  options: { weights?: string; fetch?: boolean },
): Promise<void> {
  if (networks.length === 0) return;
  const folder = options.weights ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'evlux');
  const take = (path: string): Promise<boolean> => lpips.take(sourceFile({ path, blob: new FileBlob(path) }));
  for (const { blob } of existsSync(folder) ? listFiles([folder]) : [])
    if (CHECKPOINT_NAME.test(blob.path)) await take(blob.path);
  const lacking = networks.flatMap((network) =>
    Object.values(LPIPS_FILES[network]).filter(({ url }) => lpips.missing()[network].includes(url)),
  );
  if (lacking.length > 0 && !options.fetch)
    throw new UsageError(
      `LPIPS needs ${lacking.map(({ url }) => url).join(' and ')} in ${folder}. --fetch downloads them.`,
    );
  for (const file of lacking) {
    say(`Downloading ${file.url}`);
    await fetchFile(file, join(folder, nameOf(file.url)));
    await take(join(folder, nameOf(file.url)));
  }
}

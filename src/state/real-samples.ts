/** Downloads a real recording from its makers, checks it, and keeps it for offline use. */
import { download } from '../backends/download';
import type { SourceBlob } from '../contract/messages';
import type { PublishedRecording } from '../contract/real-recordings';
import { partOf, type Task } from '../contract/task';
import { nameOf } from '../formats/paths';

type PublishedFile = PublishedRecording['files'][number];

const CACHE = 'evlux-recordings';
/** For a browser that stores nothing. */
const inMemory = new Map<string, Blob>();

async function isAsPublished(bytes: BufferSource, { sha256 }: PublishedFile): Promise<boolean> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('') === sha256;
}

async function kept(file: PublishedFile): Promise<Blob | undefined> {
  if (inMemory.has(file.url) || !isSecureContext) return inMemory.get(file.url);
  const stored = await caches.match(file.url, { cacheName: CACHE }).catch(console.warn);
  const bytes = await stored?.arrayBuffer();
  return bytes && (await isAsPublished(bytes, file)) ? new Blob([bytes]) : undefined;
}

/** Undefined unless all of them are here. It asks nothing of the network. */
export async function keptFiles({ files }: PublishedRecording): Promise<SourceBlob[] | undefined> {
  const blobs = await Promise.all(files.map(kept));
  return blobs.every((blob) => blob !== undefined)
    ? blobs.map((blob, index) => ({ path: nameOf(files[index].url), blob }))
    : undefined;
}

export async function downloadRecording({ files }: PublishedRecording, task: Task): Promise<void> {
  if (!isSecureContext)
    throw new Error('A download can be checked only on an https address, or this computer’s.');
  for (const [index, file] of files.entries()) {
    if (await kept(file)) continue;
    const bytes = await download(file.url, partOf(task, index, files.length), { expectedBytes: file.bytes });
    if (!(await isAsPublished(bytes, file)))
      throw new Error(
        `${nameOf(file.url)} is not the file that its makers published: its hash differs. It was not opened.`,
      );
    inMemory.set(file.url, new Blob([bytes]));
    await caches
      .open(CACHE)
      .then((cache) => cache.put(file.url, new Response(bytes)))
      .catch(console.warn);
  }
}

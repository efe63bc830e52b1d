import { BlobReader, type FileEntry, ZipReader } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { isCancellation, UNWATCHED } from '../../contract/task';
import { damaged } from '../bytes/damage';
import { inflate, reportedTo, type Unpacking } from '../bytes/inflate';
import { viewOf } from '../bytes/view';
import { assertBlockFits, assertFileCount } from '../limits';
import { readBytes, type SourceFile, tidyPath } from '../source-file';

const STORED = 0;
const DEFLATED = 8;
const LOCAL_HEADER_BYTES = 30;

/** A stored member is a slice of the archive, so it opens at any size without a copy. */
function memberOf(archive: Blob, entry: FileEntry, prefix: string): SourceFile {
  const { offset, compressedSize, uncompressedSize: size, compressionMethod: method, encrypted } = entry;
  const unpack = async (unpacking: Unpacking): Promise<Blob> => {
    if (encrypted) throw new Error('it is encrypted. Unzip it first');
    if (method !== STORED && method !== DEFLATED)
      throw new Error(`it is compressed by zip method ${method}. Unzip it first`);
    const header = viewOf(await readBytes(archive, offset, offset + LOCAL_HEADER_BYTES));
    const start = offset + LOCAL_HEADER_BYTES + header.getUint16(26, true) + header.getUint16(28, true);
    const data = archive.slice(start, start + compressedSize);
    if (method === STORED) return data;
    assertBlockFits(unpacking.enough ?? size);
    return inflate(data, 'deflate-raw', unpacking);
  };
  return {
    path: prefix + tidyPath(entry.filename),
    size,
    open: (task) => unpack(reportedTo(task)),
    head: async (length) => readBytes(await unpack({ enough: length }), 0, length),
  };
}

export async function zipMembers(archive: Blob, prefix = '', task = UNWATCHED): Promise<SourceFile[]> {
  const members: SourceFile[] = [];
  try {
    for await (const entry of new ZipReader(new BlobReader(archive)).getEntriesGenerator()) {
      if (!entry.directory) members.push(memberOf(archive, entry, prefix));
      if (members.length % 1000 === 999) await task.step('Listing the zip');
    }
  } catch (cause) {
    if (isCancellation(cause)) throw cause;
    throw damaged(cause, 'its zip directory is damaged or missing, as after an unfinished download');
  }
  assertFileCount(members.length);
  return members;
}

export interface MemberFinder {
  find(path: string): SourceFile | undefined;
  require(path: string): SourceFile;
}

export async function memberFinder(archive: Blob): Promise<MemberFinder> {
  const members = new Map((await zipMembers(archive)).map((member) => [member.path, member]));
  return {
    find: (path) => members.get(path),
    require(path) {
      const member = members.get(path);
      if (!member) throw new Error(`it lacks ${path}`);
      return member;
    },
  };
}

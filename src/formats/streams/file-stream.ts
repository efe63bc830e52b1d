import { blame, reading } from '../errors';
import { assertSensorFits } from '../limits';
import { HEAD_BYTES, readerFor } from '../list';
import type { SourceFile } from '../source-file';
import type { Piece, ReadContext, Stream } from './stream';

/** Made apart from the loop, where a closure would keep every piece's events alive. */
function naming<T>(path: string, read: () => Promise<T>): () => Promise<T> {
  return () => reading(path, read);
}

async function* namedPieces(stream: Stream, path: string): AsyncIterable<Piece> {
  try {
    for await (const piece of stream.pieces()) {
      yield 'events' in piece
        ? { ...piece, reread: naming(path, piece.reread) }
        : {
            ...piece,
            readFrame: naming(path, piece.readFrame),
            readReference: piece.readReference && naming(path, piece.readReference),
          };
    }
  } catch (error) {
    throw blame(path, error);
  }
}

async function streamOf(file: SourceFile, context: ReadContext): Promise<Stream> {
  if (file.columns) return (await import('../npy/named-arrays')).readNpyFiles(file.columns, 'npy', context);
  const read = await readerFor(await file.head(HEAD_BYTES), file.path);
  return read(await file.open(context.task), context);
}

/** Opens an event file of any format. Whatever fails, now or later, names the file. */
export function openStream(file: SourceFile, context: Omit<ReadContext, 'path'>): Promise<Stream> {
  const { path } = file;
  return reading(path, async () => {
    const stream = await streamOf(file, { ...context, path });
    if (stream.sensor) assertSensorFits(stream.sensor.width, stream.sensor.height);
    return {
      ...stream,
      exposure: stream.exposure && naming(path, stream.exposure),
      pieces: () => namedPieces(stream, path),
    };
  });
}

import { GeoTIFF, GeoTIFFImage } from 'geotiff';
import { orDamaged } from '../image/damage';
import { readBytes } from '../source-file';

type Source = Parameters<typeof GeoTIFF.fromSource>[0];
export type TiffBytes = Blob | Uint8Array<ArrayBuffer>;

/** The library reads this far ahead, whatever the file's size. */
const READ_AHEAD_BYTES = 8192;
const THUMBNAIL_OR_MASK = 5;

function sourceOf(file: TiffBytes): Source {
  const fileSize = file instanceof Blob ? file.size : file.length;
  const fetchSlice: Source['fetchSlice'] = async ({ offset, length }) => {
    if (!(length <= fileSize + READ_AHEAD_BYTES)) throw new Error(`${length} bytes do not fit the file`);
    const end = offset + length;
    const { buffer } = file instanceof Blob ? await readBytes(file, offset, end) : file.slice(offset, end);
    return { offset, length, data: buffer };
  };
  return {
    fileSize,
    fetchSlice,
    fetch: (slices) => Promise.all(slices.map(async (slice) => (await fetchSlice(slice)).data)),
    close: () => Promise.resolve(),
  };
}

/** A page is known by the offset of its directory, and the first also by 0. */
export function openPage(file: TiffBytes, page = 0): Promise<{ image: GeoTIFFImage; page: number }> {
  return orDamaged(async () => {
    const source = sourceOf(file);
    const { parser, littleEndian, firstIFDOffset } = await GeoTIFF.fromSource(source);
    // Read on demand, a big-endian file's lists would be taken for little-endian ones.
    parser.eager = true;
    const offset = page || firstIFDOffset;
    const directory = await parser.parseFileDirectoryAt(offset);
    return { image: new GeoTIFFImage(directory, littleEndian, false, source), page: offset };
  });
}

export function isThumbnail({ fileDirectory }: GeoTIFFImage): boolean {
  return ((fileDirectory.getValue('NewSubfileType') ?? 0) & THUMBNAIL_OR_MASK) !== 0;
}

/** The pictures, without thumbnails. It ends with a directory that does not read, which says so when it is decoded. */
export async function* tiffPages(blob: Blob): AsyncIterable<number> {
  const seen = new Set<number>();
  for (let next: number | undefined; next === undefined || (next !== 0 && !seen.has(next)); ) {
    const opened = await openPage(blob, next).catch(() => undefined);
    if (!opened) {
      if (next !== undefined) yield next;
      return;
    }
    seen.add(opened.page);
    if (!isThumbnail(opened.image)) yield next ?? 0;
    next = opened.image.fileDirectory.nextIFDByteOffset;
  }
}

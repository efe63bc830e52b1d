import { recordsOf } from '../bytes/view';
import { recordPieces } from '../records/record-stream';
import { readTextHeader } from '../records/text-header';
import { readBytes } from '../source-file';
import type { Piece, ReadContext, Stream } from '../streams/stream';
import { CHIPS, type Chip, chipDecoder, davisColumn, davisRow, RECORD_BYTES } from './chips';
import { FrameFinder, hasFrameSamples } from './frames';

const SAMPLE_BYTES = 2 ** 22;
const NAMES: Record<Chip, string> = {
  DAVIS346: 'DAVIS346',
  DAVIS240: 'DAVIS240',
  DAVIS640: 'DAVIS640',
  DVS640: 'DVS640',
  DVS128: 'DVS128',
};
const SMALLEST_FIRST: Chip[] = ['DVS128', 'DAVIS240', 'DAVIS346', 'DAVIS640', 'DVS640'];
/** By the top left four pixels. jAER gives the colour DAVIS346 as RGGB. */
const MOSAICS = { none: 'None (grey)', rggb: 'RGGB', grbg: 'GRBG', gbrg: 'GBRG', bggr: 'BGGR' };

/** Old files and v2e's name no chip. The addresses tell, where they reach a chip's far edges. */
function chipOfAddresses(records: DataView): Chip | undefined {
  let [widest, width, height] = [0, 0, 0];
  for (let at = 0; at + RECORD_BYTES <= records.byteLength; at += RECORD_BYTES) {
    const address = records.getInt32(at);
    if (address < 0) continue;
    widest = Math.max(widest, address);
    width = Math.max(width, davisColumn(address) + 1);
    height = Math.max(height, davisRow(address) + 1);
  }
  if (widest < 2 ** 16) return 'DVS128';
  // A DAVIS would have all these on its first row.
  if (widest < 2 ** 20) return 'DVS640';
  const nearly = (reach: number, side: number): boolean => reach <= side && reach > 0.9 * side;
  return SMALLEST_FIRST.slice(1, -1).find(
    (chip) => nearly(width, CHIPS[chip].width) && nearly(height, CHIPS[chip].height),
  );
}

export async function readAedat2(blob: Blob, context: ReadContext): Promise<Stream> {
  const header = await readTextHeader(blob, '#', /^#End Of ASCII Header/);
  const sample = recordsOf(await readBytes(blob, header.length, header.length + SAMPLE_BYTES));
  const named = /^# ?AEChip: ?(.*)/m.exec(header)?.[1];
  const known =
    named === undefined
      ? chipOfAddresses(sample)
      : SMALLEST_FIRST.find((chip) => CHIPS[chip].pattern.test(named));
  const ask = `${context.path} names ${named ?? 'no camera'}, and AEDAT 2.0 addresses depend on the camera. Which layout does it use?`;
  const chip = context.report.decide({
    id: 'chip',
    label: 'Camera',
    options: NAMES,
    inferred: known ?? { ask },
  });
  const sensor = { width: CHIPS[chip].width, height: CHIPS[chip].height };
  const hasFrames = chip.startsWith('DAVIS') && hasFrameSamples(sample);
  const inferred = /colou?r|rgb/i.test(named ?? '') ? 'rggb' : 'none';
  const mosaic = hasFrames
    ? context.report.decide({ id: 'mosaic', label: 'Colour mosaic', options: MOSAICS, inferred })
    : 'none';

  async function* pieces(): AsyncIterable<Piece> {
    const finder = new FrameFinder(blob, sensor, mosaic === 'none' ? undefined : mosaic);
    for await (const block of recordPieces(blob, header.length, chipDecoder(chip), context)) {
      yield block;
      if (hasFrames) yield* finder.framesIn(block);
    }
    yield* finder.pending(1);
  }

  return { format: 'AEDAT 2.0', sensor, hasFrames, pieces };
}

import { closeSync, openSync, writeSync } from 'node:fs';
import { hash } from '../../src/imaging/random';
import { aedat4Events, aedat4Frame, aedat4Header } from '../../src/testing/aedat-files';
import { rawHeader } from '../../src/testing/prophesee-files';
import { EPOCH_US } from '../../src/testing/synthetic';

const PACKET_US = 10_000;

function writeUntil(path, bytes, header, blockAt) {
  const file = openSync(path, 'w');
  for (let written = writeSync(file, header), index = 0; written < bytes; index++) {
    written += writeSync(file, blockAt(index));
  }
  closeSync(file);
}

/** A DAVIS346 at a million events and 25 frames a second, in LZ4 packets of 10 ms. */
export function writeLargeAedat4(path, bytes) {
  const size = { width: 346, height: 260 };
  const pixels = Buffer.from(Array.from({ length: 346 * 260 }, (_, i) => hash(i) & 63));
  const rows = Array.from({ length: PACKET_US }, (_, i) => [0, hash(i) % 346, hash(~i) % 260, i % 2]);
  writeUntil(path, bytes, aedat4Header({ ...size, hasFrames: true, isCompressed: true }), (index) => {
    const time = EPOCH_US + index * PACKET_US;
    for (let i = 0; i < rows.length; i++) rows[i][0] = time + i;
    const frame = index % 4 === 0 ? [aedat4Frame({ ...size, time, type: 0, pixels }, true)] : [];
    return Buffer.concat([...frame, aedat4Events(rows, true)]);
  });
}

/** A 1280 × 720 sensor at ten million events a second. The clock wraps every 16.8 s. */
export function writeLargeEvt3(path, bytes) {
  const words = [0];
  for (let low = 0; low < 4096; low++) {
    words.push(0x6000 | low);
    for (let i = 10 * low; i < 10 * low + 10; i++)
      words.push(hash(i) % 720, 0x2000 | ((i & 1) << 11) | (hash(~i) % 1280));
  }
  const block = Uint16Array.from(words);
  writeUntil(path, bytes, Buffer.from(rawHeader('EVT3', 'height=720;width=1280')), (index) => {
    block[0] = 0x8000 | (index % 4096);
    return block;
  });
}

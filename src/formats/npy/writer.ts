import type { Events } from '../../events/events';

const MAGIC = Uint8Array.of(0x93, 0x4e, 0x55, 0x4d, 0x50, 0x59, 1, 0);
const HEADER_BYTES = 128;

/** For two dimensions or more. */
export function npyBlob(data: Float32Array<ArrayBuffer> | BigInt64Array<ArrayBuffer>, shape: number[]): Blob {
  const type = data instanceof Float32Array ? '<f4' : '<i8';
  const length = HEADER_BYTES - MAGIC.length - 2;
  const header = `{'descr': '${type}', 'fortran_order': False, 'shape': (${shape.join(', ')}), }`;
  return new Blob([MAGIC, Uint16Array.of(length), `${header.padEnd(length - 1)}\n`, data]);
}

/** As in SEE-600K: N × 4 of int64, with the columns t, x, y and p. */
export function eventsNpy({ t, x, y, p }: Events): Blob {
  const rows = new BigInt64Array(4 * t.length);
  for (const [place, column] of [t, x, y, p].entries()) {
    for (let i = 0; i < t.length; i++) rows[4 * i + place] = BigInt(Math.round(column[i]));
  }
  return npyBlob(rows, [t.length, 4]);
}

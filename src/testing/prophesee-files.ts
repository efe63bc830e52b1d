import { join, pack } from './bytes';

export const rawHeader = (format, size = 'height=48;width=64') => `% format ${format};${size}\n% end\n`;

function evt2Words(rows) {
  return rows.flatMap(([t, x, y, p]) => [
    { word: 8 * 2 ** 28 + (Math.floor(t / 64) % 2 ** 28), x: 0 },
    { word: p * 2 ** 28 + (t % 64) * 2 ** 22 + y, x },
  ]);
}

export function evt2(rows) {
  return join(
    rawHeader('EVT2'),
    pack(
      'u4',
      evt2Words(rows).map(({ word, x }) => word + (x << 11)),
    ),
  );
}

export function evt21(rows, isLegacy = false) {
  const halves = evt2Words(rows).map(({ word, x }) => [2 ** (x % 32), word + ((x - (x % 32)) << 11)]);
  const header = rawHeader(isLegacy ? 'EVT21;endianness=legacy' : 'EVT21');
  return join(
    header,
    pack(
      'u4',
      halves.flatMap((pair) => (isLegacy ? pair.toReversed() : pair)),
    ),
  );
}

/** Takes turns between single events and the two kinds of vector. */
export function evt3(rows) {
  const words = rows.flatMap(([t, x, y, p], index) => {
    const prefix = [0x8000 | (Math.floor(t / 4096) % 4096), 0x6000 | (t % 4096), y];
    if (x < 20 || index % 3 === 0) return [...prefix, 0x2000 | (p << 11) | x];
    const base = 0x3000 | (p << 11) | (x - 19);
    return [
      ...prefix,
      base,
      ...(index % 3 === 1 ? [0x4000, 0x5000 | (1 << 7)] : [0x5000, 0x4000 | (1 << 11)]),
    ];
  });
  return join(rawHeader('EVT3'), pack('u2', words));
}

export function dat(rows, version = 2) {
  const [row, polarity] = version === 1 ? [9, 17] : [14, 28];
  const words = rows.flatMap(([t, x, y, p]) => [t % 2 ** 32, x | (y << row) | (p << polarity)]);
  return join(`% Version ${version}\n% Width 64\n% Height 48\n\0\x08`, pack('u4', words));
}

export function withHeader(header, file) {
  return join(file.toString('latin1').replace(/^(% [ -~]*\n)+/, header));
}

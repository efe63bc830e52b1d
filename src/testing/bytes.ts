const WRITERS = {
  u1: [1, 'writeUInt8'],
  i1: [1, 'writeInt8'],
  b1: [1, 'writeUInt8'],
  u2: [2, 'writeUInt16LE'],
  i2: [2, 'writeInt16LE'],
  u4: [4, 'writeUInt32LE'],
  i4: [4, 'writeInt32LE'],
  i8: [8, 'writeBigInt64LE'],
  f4: [4, 'writeFloatLE'],
  f8: [8, 'writeDoubleLE'],
};

/** Little-endian numbers of a NumPy type code. */
export function pack(code, values) {
  const [size, write] = WRITERS[code];
  const bytes = Buffer.alloc(size * values.length);
  for (let i = 0; i < values.length; i++)
    bytes[write](code === 'i8' ? BigInt(values[i]) : values[i], size * i);
  return bytes;
}

export const u32 = (...values) => pack('u4', values);

export function join(...parts) {
  return Buffer.concat(
    parts.flat(Infinity).map((part) => (typeof part === 'string' ? Buffer.from(part, 'latin1') : part)),
  );
}

export function sized(...parts) {
  const bytes = join(parts);
  return join(u32(bytes.length), bytes);
}

export function inGroups(items, size) {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, i) =>
    items.slice(i * size, (i + 1) * size),
  );
}

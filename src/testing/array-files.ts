import { deflateSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { join, pack, u32 } from './bytes';

export const column = (rows, index) => rows.map((row) => row[index]);
const columnMajor = (rows) => (rows[0] ?? []).flatMap((_, index) => column(rows, index));

export function npyFile(descr, shape, data, isColumnMajor = false) {
  const order = isColumnMajor ? 'True' : 'False';
  const header = `{'descr': ${descr}, 'fortran_order': ${order}, 'shape': (${shape.join(', ')},), }\n`;
  return join('\x93NUMPY\x01\0', pack('u2', [header.length]), header, data);
}

export function npy(rows, { code = 'i8', isColumnMajor = false } = {}) {
  const data = pack(code, isColumnMajor ? columnMajor(rows) : rows.flat());
  return npyFile(`'<${code}'`, [rows.length, rows[0]?.length ?? 4], data, isColumnMajor);
}

/** As tonic orders its fields, and with padding. */
export function structuredNpy(rows) {
  const descr = "[('x', '<i2'), ('y', '<i2'), ('p', '|b1'), ('', '|V3'), ('t', '<i8')]";
  const records = rows.map(([t, x, y, p]) => [pack('i2', [x, y]), pack('u1', [p, 9, 9, 9]), pack('i8', [t])]);
  return npyFile(descr, [rows.length], join(records));
}

export function zip(files, level = 6) {
  return zipSync(Object.fromEntries(Object.entries(files).map(([path, data]) => [path, join(data)])), {
    level,
  });
}

export function npzByField(rows, level = 6) {
  const member = (code, index) => npyFile(`'<${code}'`, [rows.length], pack(code, column(rows, index)));
  return zip(
    {
      'x.npy': member('u2', 1),
      'y.npy': member('u2', 2),
      't.npy': member('i8', 0),
      'p.npy': member('u1', 3),
    },
    level,
  );
}

function matElement(type, ...parts) {
  const data = join(parts);
  return join(u32(type, data.length), data, Buffer.alloc(-data.length & 7));
}

function matArray(name, arrayClass, shape, values) {
  return matElement(
    14,
    matElement(6, u32(arrayClass, 0)),
    matElement(5, u32(...shape)),
    matElement(1, name),
    values,
  );
}

const matMatrix = (name, rows) =>
  matArray(name, 6, [rows.length, rows[0].length], matElement(9, pack('f8', columnMajor(rows))));
const MAT_HEADER = `${'MATLAB 5.0 MAT-file'.padEnd(124)}\0\x01IM`;

export function mat(rows, scalars = { scale: 1 }) {
  const others = Object.entries(scalars).map(([name, value]) => matMatrix(name, [[value]]));
  return join(MAT_HEADER, others, matMatrix('events', rows));
}

/** A compressed struct with a row vector for each field. */
export function matStruct(rows) {
  const names = ['timeStamp', 'x', 'y', 'polarity'];
  const variable = matArray(
    'data',
    2,
    [1, 1],
    [
      u32(0x40005, 16),
      matElement(
        1,
        names.map((name) => name.padEnd(16, '\0')),
      ),
      names.map((_, index) => matMatrix('', [column(rows, index)])),
    ],
  );
  const compressed = deflateSync(variable);
  return join(MAT_HEADER, u32(15, compressed.length), compressed);
}

export function text(rows, separator = ' ') {
  return rows.map((row) => `${row.join(separator)}\n`).join('');
}

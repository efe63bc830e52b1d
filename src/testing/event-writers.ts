import { aedat2, aedat2Dvs640, aedat4 } from './aedat-files';
import { mat, matStruct, npy, npzByField, structuredNpy, text, zip } from './array-files';
import { bag, packetBag } from './bag-files';
import { dat, evt2, evt3, evt21, withHeader } from './prophesee-files';

/** Times beyond 23 bits need overflow records. */
function nmnist(rows) {
  const overflows = Math.max(Math.ceil((rows.at(-1)[0] + 1 - 2 ** 23) / 2 ** 13), 0);
  const record = ([t, x, y, p]) => [x, y, (p << 7) | (t >> 16), (t >> 8) & 255, t & 255];
  const early = rows.map(([t, ...rest]) => [t - overflows * 2 ** 13, ...rest]);
  return Buffer.from([...Array(overflows).fill([0, 0, 240, 0]), ...early].flatMap(record));
}

/** Every format that opens without a browser, from rows of t, x, y, p on a 64 × 48 sensor. */
export const EVENT_WRITERS = {
  'AEDAT 4': (rows) => aedat4(rows),
  'AEDAT 4, LZ4': (rows) => aedat4(rows, { isCompressed: true }),
  'AEDAT 2.0': aedat2,
  'AEDAT 2.0, DVS640': aedat2Dvs640,
  'EVT 2.0': evt2,
  'EVT 2.0, by its board': (rows) => withHeader('% system_ID 21\n% end\n', evt2(rows)),
  'EVT 2.1': (rows) => evt21(rows),
  'EVT 2.1, legacy': (rows) => evt21(rows, true),
  'EVT 3.0': evt3,
  DAT: dat,
  'DAT, version 1': (rows) => dat(rows, 1),
  'N-MNIST': nmnist,
  'ROS bag': (rows) => bag(rows),
  'ROS bag, LZ4': (rows) => bag(rows, { compression: 'lz4' }),
  'ROS bag, EventPacket': (rows) => packetBag(rows),
  npy: (rows) => npy(rows),
  'npy, column-major': (rows) => npy(rows, { code: 'f8', isColumnMajor: true }),
  'npy, structured': structuredNpy,
  npz: (rows) => zip({ 'arr_0.npy': npy(rows) }),
  'npz, a member a field': (rows) => npzByField(rows, 0),
  MAT: mat,
  'MAT, compressed struct': matStruct,
  text: (rows) => text(rows),
  'CSV from pandas': (rows) =>
    `,0,1,2,3\n${text(
      rows.map((row, i) => [i, ...row]),
      ',',
    )}`,
  CSV: (rows) => `t,x,y,p\n${text(rows, ',')}`,
};

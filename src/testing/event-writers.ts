import { aedat2, aedat4 } from './aedat-files';
import { mat, matStruct, npy, npzByField, structuredNpy, text, zip } from './array-files';
import { bag } from './bag-files';
import { dat, evt2, evt3, evt21 } from './prophesee-files';

/** Every format that opens without a browser, from rows of t, x, y, p on a 64 × 48 sensor. */
export const EVENT_WRITERS = {
  'AEDAT 4': (rows) => aedat4(rows),
  'AEDAT 4, LZ4': (rows) => aedat4(rows, { isCompressed: true }),
  'AEDAT 2.0': aedat2,
  'EVT 2.0': evt2,
  'EVT 2.1': (rows) => evt21(rows),
  'EVT 2.1, legacy': (rows) => evt21(rows, true),
  'EVT 3.0': evt3,
  DAT: dat,
  'ROS bag': (rows) => bag(rows),
  'ROS bag, LZ4': (rows) => bag(rows, { compression: 'lz4' }),
  npy: (rows) => npy(rows),
  'npy, column-major': (rows) => npy(rows, { code: 'f8', isColumnMajor: true }),
  'npy, structured': structuredNpy,
  npz: (rows) => zip({ 'arr_0.npy': npy(rows) }),
  'npz, a member a field': (rows) => npzByField(rows, 0),
  MAT: mat,
  'MAT, compressed struct': matStruct,
  text: (rows) => text(rows),
  CSV: (rows) => `t,x,y,p\n${text(rows, ',')}`,
};

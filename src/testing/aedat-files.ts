import lz4 from 'lz4js';
import { inGroups, join, pack, sized, u32 } from './bytes';

/** A FlatBuffers table. A field is its bytes, or { vector, count }. */
function flatbuffer(identifier, fields) {
  const slots = Array(Math.max(...Object.keys(fields).map(Number)) + 1).fill(0);
  const entries = Object.entries(fields);
  const tableBytes = 4 + 8 * entries.length;
  const vectors = [];
  let vectorAt = tableBytes;
  const inline = entries.map(([field, value], index) => {
    slots[field] = 4 + 8 * index;
    if (!value.vector) return join(value, Buffer.alloc(8 - value.length));
    const pointer = u32(vectorAt - slots[field], 0);
    vectors.push(u32(value.count), value.vector);
    vectorAt += 4 + value.vector.length;
    return pointer;
  });
  const vtable = pack('u2', [4 + 2 * slots.length, tableBytes, ...slots]);
  return join(u32(8 + vtable.length), identifier, vtable, u32(vtable.length), inline, vectors);
}

export function aedat4Header({ width, height, hasFrames, isCompressed }) {
  const stream = (id, type) =>
    `<node name="${id}" path="/outInfo/${id}/"><attr key="typeIdentifier" type="string">${type}</attr>
     <node name="info"><attr key="sizeX" type="int">${width}</attr><attr key="sizeY" type="int">${height}</attr></node></node>`;
  const xml = join(
    `<dv><node name="outInfo">${stream(3, 'EVTS')}${hasFrames ? stream(1, 'FRME') : ''}</node></dv>`,
  );
  const table = flatbuffer('IOHE', { 0: u32(Number(isCompressed)), 2: { vector: xml, count: xml.length } });
  return join('#!AER-DAT4.0\r\n', sized(table));
}

function packet(stream, table, isCompressed) {
  return join(u32(stream), sized(isCompressed ? lz4.compress(sized(table)) : sized(table)));
}

export function aedat4Events(rows, isCompressed) {
  const vector = Buffer.alloc(16 * rows.length);
  for (const [i, [t, x, y, p]] of rows.entries()) {
    vector.writeUInt32LE(t % 2 ** 32, 16 * i);
    vector.writeUInt32LE(Math.floor(t / 2 ** 32), 16 * i + 4);
    vector.writeInt16LE(x, 16 * i + 8);
    vector.writeInt16LE(y, 16 * i + 10);
    vector[16 * i + 12] = p;
  }
  return packet(3, flatbuffer('EVTS', { 0: { vector, count: rows.length } }), isCompressed);
}

/** `type` is OpenCV's: 0 grey, 16 BGR, 2 grey of 16 bits. `times` holds further times, by field. */
export function aedat4Frame({ time, type, pixels, width, height, times = {} }, isCompressed) {
  const fields = {
    0: pack('i8', [time]),
    ...Object.fromEntries(Object.entries(times).map(([field, value]) => [field, pack('i8', [value])])),
    5: pack('u1', [type]),
    6: pack('i2', [width]),
    7: pack('i2', [height]),
  };
  return packet(
    1,
    flatbuffer('FRME', { ...fields, 10: { vector: pixels, count: pixels.length } }),
    isCompressed,
  );
}

export function aedat4(
  rows,
  { width = 64, height = 48, frames = [], isCompressed = false, perPacket = 100 } = {},
) {
  return join(
    aedat4Header({ width, height, isCompressed, hasFrames: frames.length > 0 }),
    frames.map((frame) => aedat4Frame({ width, height, ...frame }, isCompressed)),
    inGroups(rows, perPacket).map((group) => aedat4Events(group, isCompressed)),
  );
}

function aedat2Records(records) {
  return pack(
    'u4',
    records.flatMap(([address, time]) => [address >>> 0, time % 2 ** 32]),
  ).swap32();
}

const DAVIS240 =
  '#!AER-DAT2.0\r\n# AEChip: eu.seebetter.ini.chips.davis.DAVIS240C\r\n#End Of ASCII Header\r\n';

export function aedat2(rows) {
  return join(
    DAVIS240,
    aedat2Records(rows.map(([t, x, y, p]) => [((179 - y) << 22) | ((239 - x) << 12) | (p << 11), t])),
  );
}

/** A global-shutter readout of a DAVIS240: every reset level, then every signal level. */
export function aedat2Readout(time, levelAt, exposure = 0) {
  const pixels = Array.from({ length: 240 * 180 }, (_, i) => [239 - Math.floor(i / 180), i % 180]);
  const sample =
    (kind, level) =>
    ([x, y]) => [
      (1 << 31) | (y << 22) | (x << 12) | (kind << 10) | level(x, 179 - y),
      time - (1 - kind) * exposure,
    ];
  return aedat2Records([
    ...pixels.map(sample(0, () => 1023)),
    ...pixels.map(sample(1, (x, y) => 1023 - levelAt(x, y))),
  ]);
}

export function aedat2Dvs640(rows) {
  return join(
    '#!AER-DAT2.0\r\n',
    aedat2Records(rows.map(([t, x, y, p]) => [((479 - y) << 11) | ((639 - x) << 1) | p, t])),
  );
}

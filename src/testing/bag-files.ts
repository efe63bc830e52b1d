import lz4 from 'lz4js';
import { inGroups, join, pack, sized, u32 } from './bytes';
import { evt3, withHeader } from './prophesee-files';

const fields = (pairs) => Object.entries(pairs).map(([name, value]) => sized(`${name}=`, value));
const record = (op, pairs, data) => join(sized(fields({ op: pack('u1', [op]), ...pairs })), sized(data));
const stamp = (time) => u32(Math.floor(time / 1e6), (time % 1e6) * 1000);
const connection = (id, topic, type) => record(7, { conn: u32(id), topic }, fields({ type }));
const message = (id, time, ...body) =>
  record(2, { conn: u32(id) }, [u32(0), stamp(time), sized('dvs'), u32(48, 64), body]);

/** A bag of a 64 × 48 camera, without an index. */
export function bag(rows, { compression = 'none', images = [], perMessage = 50 } = {}) {
  const chunk = (...records) =>
    record(5, { compression }, compression === 'lz4' ? lz4.compress(join(records)) : records);
  const eventArray = (group) =>
    message(
      0,
      group[0][0],
      u32(group.length),
      group.map(([t, x, y, p]) => [pack('u2', [x, y]), stamp(t), pack('u1', [p])]),
    );
  return join(
    '#ROSBAG V2.0\n',
    record(3, { index_pos: u32(0, 0) }, ' '.repeat(16)),
    chunk(
      connection(0, '/dvs/events', 'dvs_msgs/EventArray'),
      images.length > 0 ? connection(1, '/dvs/image_raw', 'sensor_msgs/Image') : [],
      images.map(({ time, encoding, pixels }) =>
        message(1, time, sized(encoding), '\0', u32(pixels.length / 48), sized(pixels)),
      ),
    ),
    inGroups(inGroups(rows, perMessage), 2).map((groups) => chunk(groups.map(eventArray))),
  );
}

/** EVT 3.0 in EventPacket messages, which are cut wherever the words happen to be. */
export function packetBag(rows, encoding = 'evt3') {
  const words = [...withHeader('', evt3(rows))];
  const packets = inGroups(words, 500).map((group) =>
    message(0, 0, u32(0, 0, 0, 0), sized(encoding), '\0', sized(Buffer.from(group))),
  );
  return join(
    '#ROSBAG V2.0\n',
    record(3, { index_pos: u32(0, 0) }, ''),
    [connection(0, '/events', 'event_camera_msgs/EventPacket'), ...packets].map((each) =>
      record(5, { compression: 'none' }, each),
    ),
  );
}

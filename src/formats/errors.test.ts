import { expect, test } from 'vitest';
import { take, viewOf } from './bytes/view';
import { reading } from './errors';
import { orDamaged } from './image/damage';

const messageFrom = (read) => reading('a.bag', async () => read()).catch((error) => error.message);

test.each([
  () => viewOf(new Uint8Array(3)).getUint32(0),
  () => viewOf(new Uint8Array(3)).getInt16(-2),
  () => take(new Uint8Array(3), 2, 2),
])('an offset that leads out of the file shows damage (%#)', async (read) => {
  expect(await messageFrom(read)).toBe('a.bag could not be read: it is damaged or cut short.');
});

test.each([
  () => new Float64Array(-1),
  () => new Uint8Array(2).set([1, 2, 3]),
  () => JSON.parse('null').frames,
  // As it arrives from a worker.
  () => Promise.reject(Object.assign(new Error('Invalid length'), { name: 'RangeError' })),
])('a failure of ours is called ours (%#)', async (read) => {
  const message = await messageFrom(read);
  expect(message).toContain('a.bag could not be read: Evlux itself failed');
  expect(message).not.toContain('damaged');
});

test('a decoder that runs out of memory has not found damage', async () => {
  const decode = () => Promise.reject(new RangeError('Array buffer allocation failed'));
  expect(await messageFrom(() => orDamaged(decode))).toMatch(/could not be read: the memory ran out/);
});

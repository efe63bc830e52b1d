import fc from 'fast-check';
import { expect, test } from 'vitest';
import { allocateEvents, eventsBetween } from '../events/events';
import { hash } from '../imaging/random';
import { EventUploader, releaseEvents } from './events';

/** Buffers are plain objects that remember what was written to them. */
function fakeGpu() {
  const held = new Set();
  return {
    held,
    counters: { eventsUploaded: 0 },
    acquire: () => [...held.add({})].at(-1),
    release: (buffer) => expect(held.delete(buffer)).toBe(true),
    device: { queue: { writeBuffer: (buffer, _, words) => Object.assign(buffer, { words }) } },
  };
}

function stream(seed) {
  const events = allocateEvents(300);
  for (let i = 0; i < 300; i++)
    [events.t[i], events.x[i], events.y[i], events.p[i]] = [
      1.6e15 + Math.floor(i / 3),
      hash(seed + i) % 4,
      i % 2,
      hash(i) % 2,
    ];
  return events;
}

function rowsOn({ parts }) {
  return parts.flatMap(({ store: { buffer, origin }, start, count }) =>
    Array.from({ length: count }, (_, i) => {
      const [time, rest] = buffer.words.subarray(2 * (start + i));
      return [origin + time, rest & 0x7fff, (rest >> 15) & 0x7fff, rest >> 30];
    }),
  );
}

test('whatever windows came before, the device holds exactly this one, and no buffer is lost', () => {
  const window = fc.record({ seed: fc.nat(1), from: fc.nat(100), length: fc.nat(40) });
  fc.assert(
    fc.property(fc.array(window, { minLength: 1, maxLength: 12 }), (windows) => {
      const gpu = fakeGpu();
      const uploader = new EventUploader(gpu);
      for (const { seed, from, length } of [...windows, { seed: 7, from: 0, length: 100 }]) {
        const events = eventsBetween(stream(seed), 1.6e15 + from, 1.6e15 + from + length);
        const loaded = uploader.upload(events);
        expect(rowsOn(loaded)).toEqual(
          Array.from(events.t, (t, i) => [t, events.x[i], events.y[i], events.p[i]]),
        );
        releaseEvents(gpu, loaded);
      }
      expect(gpu.held.size).toBeLessThanOrEqual(2);
    }),
  );
});

test.each([1, -1])('overlapping windows in direction %i upload each event once', (direction) => {
  const gpu = fakeGpu();
  const uploader = new EventUploader(gpu);
  for (let step = 0; step < 9; step++) {
    const from = 1.6e15 + 10 * (direction > 0 ? step : 8 - step);
    releaseEvents(gpu, uploader.upload(eventsBetween(stream(0), from, from + 20)));
  }
  expect(gpu.counters.eventsUploaded).toBe(300);
});

test('a window that slides in small steps holds few buffers', () => {
  const gpu = fakeGpu();
  const uploader = new EventUploader(gpu);
  for (let from = 1.6e15; from < 1.6e15 + 50; from++) {
    releaseEvents(gpu, uploader.upload(eventsBetween(stream(0), from, from + 40)));
    expect(gpu.held.size).toBeLessThanOrEqual(6);
  }
});

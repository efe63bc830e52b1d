import '../engine/schema-messages';
import fc from 'fast-check';
import { vi } from 'vitest';

fc.configureGlobal({
  seed: Number(process.env.EVLUX_SEED ?? 2026),
  numRuns: Number(process.env.EVLUX_RUNS ?? 60),
});

// Node has no Worker and no image decoder, so the chores are done in place and in script.
vi.mock('../formats/image/plain-png', () => ({ isPlainPng: () => false }));
vi.mock('../formats/aside/connection', async () => ({
  decodeAside: (await import('../formats/image/decode')).decodeImage,
  readAside: (await import('../formats/source-file')).readBytes,
  readEventsAside: (await import('../formats/table/stored-rows')).readEvents,
  readRowsAside: (await import('../formats/table/stored-rows')).readRows,
}));

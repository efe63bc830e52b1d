import '../contract/schema-messages';
import fc from 'fast-check';
import { vi } from 'vitest';

fc.configureGlobal({
  seed: Number(process.env.EVLUX_SEED ?? 2026),
  numRuns: Number(process.env.EVLUX_RUNS ?? 60),
});

// Node has no Worker and no image decoder, so the workers' jobs are done in place and in script.
vi.mock('../formats/image/plain-png', () => ({ isPlainPng: () => false }));
vi.mock('../formats/workers/connection', async () => ({
  decodeInWorker: (await import('../formats/image/decode')).decodeImage,
  readInWorker: (await import('../formats/source-file')).readBytes,
  readEventsInWorker: (await import('../formats/table/stored-rows')).readEvents,
  readRowsInWorker: (await import('../formats/table/stored-rows')).readRows,
}));

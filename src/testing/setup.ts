import fc from 'fast-check';
import { vi } from 'vitest';

fc.configureGlobal({
  seed: Number(process.env.EVLUX_SEED ?? 2026),
  numRuns: Number(process.env.EVLUX_RUNS ?? 60),
});

// Node has no Worker, so images are decoded in place.
vi.mock('../formats/image/connection', async () => ({
  decodeAside: (await import('../formats/image/decode')).decodeImage,
}));

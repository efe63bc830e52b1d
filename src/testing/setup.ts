import fc from 'fast-check';

fc.configureGlobal({
  seed: Number(process.env.EVLUX_SEED ?? 2026),
  numRuns: Number(process.env.EVLUX_RUNS ?? 60),
});

import '../contract/schema-messages';
import fc from 'fast-check';
import { setReaders } from '../formats/platform-readers';
import { NODE_READERS } from './node-platform';

fc.configureGlobal({
  seed: Number(process.env.EVLUX_SEED ?? 2026),
  numRuns: Number(process.env.EVLUX_RUNS ?? 60),
});

setReaders(NODE_READERS);

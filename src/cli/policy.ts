import { REAL_RECORDINGS } from '../contract/real-recordings.ts';

const RECORDINGS = REAL_RECORDINGS.flatMap(({ files }) => files.map(({ url }) => url));

/** The page can reach only its own origin and those files. `blob:` and `data:` never leave the browser. */
export const CONTENT_SECURITY_POLICY = [
  "default-src 'self' blob: data:",
  `connect-src 'self' blob: data: ${RECORDINGS.join(' ')}`,
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self'",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** A worker takes its policy from its own response. The HDF5 library links its filters with eval. */
export const WORKER_POLICY = "default-src 'self' blob: data:; script-src 'self' 'unsafe-eval'";

/** Only an isolated page may share memory between threads. */
export const ISOLATION_HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

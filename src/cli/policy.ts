/** The page can reach only its own origin. `blob:` and `data:` never leave the browser. */
export const CONTENT_SECURITY_POLICY = [
  "default-src 'self' blob: data:",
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

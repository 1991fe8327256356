/** Nothing loads from, or goes to, any other origin but a paired companion's. Blob images are how a chart becomes a PNG. */
export const SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self'",
  "connect-src 'self' http://127.0.0.1:* ws://127.0.0.1:*",
  "style-src 'self'",
  "img-src 'self' blob:",
  "manifest-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** The built-in agent runs in the tools' worker, and only there may a request go to a provider. */
export const TOOLS_WORKER_POLICY = SECURITY_POLICY.replace('connect-src', 'connect-src http: https:');

/** With these a page may share memory between threads, which the solver's second thread needs. */
export const ISOLATION_HEADERS = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
};

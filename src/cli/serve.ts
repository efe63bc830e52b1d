import { once } from 'node:events';
import { createServer } from 'node:http';
import open from 'open';
import sirv from 'sirv';
import { messageOf } from '../contract/task';
import { ISOLATION_HEADERS, WORKER_POLICY } from './policy';
import { SITE } from './site';

const HOST = '127.0.0.1';

export interface ServeOptions {
  port: number;
  open?: boolean;
}

/** sirv throws on other ranges, or sends the wrong bytes. HTTP lets a server answer those with the whole file. */
function isPlainRange(header: string): boolean {
  const [, first, last] = /^bytes=(\d{1,15})-(\d{0,15})$/.exec(header) ?? [];
  return first !== undefined && (last === '' || Number(last) >= Math.max(Number(first), 1));
}

export async function serve({ port, open: opensBrowser }: ServeOptions): Promise<void> {
  // `dev` looks files up on each request, so a rebuild needs no restart.
  const sendFile = sirv(SITE, { dev: true, etag: true, brotli: true, gzip: true });
  const server = createServer((request, response) => {
    // Set here, since sirv leaves its own hook out of a 304, and WebKit then blocks the worker.
    response.setHeaders(new Map(Object.entries(ISOLATION_HEADERS)));
    if (/^[^?]*\.js(\?|$)/.test(request.url ?? ''))
      response.setHeader('Content-Security-Policy', WORKER_POLICY);
    if (!isPlainRange(request.headers.range ?? '')) delete request.headers.range;
    sendFile(request, response);
  });
  await once(server.listen(port, HOST), 'listening').catch((cause: unknown) => {
    throw new Error(`cannot listen on port ${port} (${messageOf(cause)}). Choose another with --port.`, {
      cause,
    });
  });
  const address = server.address();
  const url = `http://${HOST}:${typeof address === 'object' ? address?.port : port}/`;
  console.log(`Evlux is at ${url}`);
  if (opensBrowser) await open(url).catch(() => console.log('Open that address in a browser.'));
}

#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import open from 'open';
import sirv from 'sirv';
import { ISOLATION_HEADERS, WORKER_POLICY } from './policy.js';

const USAGE = `Usage: evlux [--port N] [--open]

Serves Evlux to this computer only.
  --port N  the port; 4173 by default, 0 for any free one
  --open    open it in the browser`;
const HOST = '127.0.0.1';

/** @type {(message: string) => never} */
function fail(message) {
  console.error(`evlux: ${message}`);
  process.exit(1);
}

/** @returns {{ port: string, open?: boolean, help?: boolean }} */
function readOptions() {
  try {
    return parseArgs({
      options: {
        port: { type: 'string', default: '4173' },
        open: { type: 'boolean' },
        help: { type: 'boolean', short: 'h' },
      },
    }).values;
  } catch (error) {
    return fail(`${error instanceof Error ? error.message : ''}\n\n${USAGE}`);
  }
}

/**
 * sirv throws on other ranges, or sends the wrong bytes. HTTP lets a server answer those with the whole file.
 * @type {(header: string) => boolean}
 */
function isPlainRange(header) {
  const [, first, last] = /^bytes=(\d{1,15})-(\d{0,15})$/.exec(header) ?? [];
  return first !== undefined && (last === '' || Number(last) >= Math.max(Number(first), 1));
}

/** @type {(port: string, opensBrowser: boolean) => void} */
function serve(port, opensBrowser) {
  if (!/^\d+$/.test(port) || Number(port) > 65_535)
    fail(`--port needs a number from 0 to 65535, not "${port}".`);
  const site = fileURLToPath(new URL('../dist', import.meta.url));
  if (!existsSync(site)) fail('the app is not built. Run "npm run build" first.');
  // `dev` looks files up on each request, so a rebuild needs no restart.
  const sendFile = sirv(site, { dev: true, etag: true });
  const server = createServer((request, response) => {
    // Set here, since sirv leaves its own hook out of a 304, and WebKit then blocks the worker.
    response.setHeaders(new Map(Object.entries(ISOLATION_HEADERS)));
    if (/^[^?]*\.js(\?|$)/.test(request.url ?? ''))
      response.setHeader('Content-Security-Policy', WORKER_POLICY);
    if (!isPlainRange(request.headers.range ?? '')) delete request.headers.range;
    sendFile(request, response);
  });
  server.on('error', (error) =>
    fail(`cannot listen on port ${port} (${error.message}). Choose another with --port.`),
  );
  server.listen(Number(port), HOST, () => {
    const address = server.address();
    const url = `http://${HOST}:${typeof address === 'object' ? address?.port : port}/`;
    console.log(`Evlux is at ${url}`);
    if (opensBrowser) open(url).catch(() => console.log('Open that address in a browser.'));
  });
}

const options = readOptions();
if (options.help) console.log(USAGE);
else serve(options.port, options.open ?? false);

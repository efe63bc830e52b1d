#!/usr/bin/env node
import { existsSync } from 'node:fs';

const main = new URL('../dist-cli/main.js', import.meta.url);
if (existsSync(main)) await import(main.href);
else {
  console.error('evlux: it is not built. Run "npm run build" first.');
  process.exitCode = 1;
}

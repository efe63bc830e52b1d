// Installs the locked packages unless they are in place, so that a fresh clone needs one command.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

/** @type {(path: string) => number} */
const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  // npm hands its own settings down: a global install from git, or a dry run of pack, would leak in.
  const settings = '--include=dev --ignore-scripts --global=false --location=project --dry-run=false';
  execSync(`npm ci ${settings}`, { stdio: ['ignore', process.stderr, process.stderr] });
}

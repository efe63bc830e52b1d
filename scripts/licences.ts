import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Plugin } from 'vite';

/** Shared by the page's build and the workers', which Vite's own licence list leaves out. */
const bundledPackages = new Set([
  // The service worker is built apart from both.
  resolve('node_modules/workbox-core'),
]);

function licenceOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[sc]e|copying|notice)/i.test(file));
  return [
    `${name} ${version} (${license})`,
    ...files.map((file) => readFileSync(join(folder, file), 'utf8')),
  ].join('\n\n');
}

export function collectLicences(): Plugin {
  return {
    name: 'collect-licences',
    buildEnd() {
      for (const id of this.getModuleIds()) {
        const folder = /^[^\0]*node_modules\/(@[^/]+\/)?[^/]+/.exec(id.replaceAll('\\', '/'))?.[0];
        if (folder) bundledPackages.add(folder);
      }
    },
  };
}

/** Writes licences.txt: ours, the notices, and the licence of every package in the build. */
export function writeLicences(): Plugin {
  return {
    name: 'write-licences',
    generateBundle() {
      const ours = ['LICENSE', 'THIRD-PARTY-NOTICES.md'].map((file) => readFileSync(file, 'utf8'));
      const source = [...ours, ...[...bundledPackages].sort().map(licenceOf)].join(
        `\n\n${'='.repeat(80)}\n\n`,
      );
      this.emitFile({ type: 'asset', fileName: 'licences.txt', source });
    },
  };
}

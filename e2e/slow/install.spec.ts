import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import { scratchFolder } from '../../src/testing/command';
import { seeRecording } from '../../src/testing/see-files';

const npm = (cwd, ...args) => execFileSync('npm', args, { cwd, encoding: 'utf8' }).trim();

/** The first goes without the native runtime, and the second installs what is committed. */
const SOURCES = {
  'a tarball': (folder) => [
    join(folder, npm('.', 'pack', '--pack-destination', folder).split('\n').at(-1)),
    '--onnxruntime-node-install=unknown',
  ],
  'a git URL': () => [`git+${pathToFileURL(resolve('.')).href}`, '--onnxruntime-node-install=skip'],
};

for (const [name, sourceIn] of Object.entries(SOURCES)) {
  test(`installed from ${name}, the command restores a recording`, () => {
    test.setTimeout(900_000);
    const cleanUps = [];
    const at = scratchFolder(
      { 'package.json': '{}', ...seeRecording('in/frame_event', { frames: 3 }).files },
      (each) => cleanUps.push(each),
    );
    try {
      npm(at(), 'install', ...sourceIn(at()));
      const { status, stderr } = spawnSync(at('node_modules/.bin/evlux'), ['restore', 'in', '--out', 'out'], {
        cwd: at(),
        encoding: 'utf8',
      });
      expect([status, stderr]).toEqual([
        0,
        expect.stringContaining(name === 'a tarball' ? 'WebAssembly' : 'native'),
      ]);
      expect(readdirSync(at('out'))).toHaveLength(3);
    } finally {
      cleanUps[0]();
    }
  });
}

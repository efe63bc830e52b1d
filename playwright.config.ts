import { defineConfig, type Project } from '@playwright/test';
import { installedBrowser } from './scripts/browser.js';

const PORT = Number(process.env.EVLUX_PORT ?? 4179);
const SOFTWARE_WEBGPU = [
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-angle=swiftshader',
  '--use-webgpu-adapter=swiftshader',
];

const WEBGPU = ['--enable-unsafe-webgpu', ...(process.env.EVLUX_REAL_GPU ? [] : SOFTWARE_WEBGPU)];

const FAKE_CAMERA = ['--use-fake-device-for-media-stream'];

function project(name: string, testMatch: RegExp, args: string[] = []): Project {
  const launchOptions = {
    executablePath: installedBrowser,
    args: ['--disable-background-networking', ...args],
  };
  return { name, testMatch, use: { launchOptions } };
}

export default defineConfig({
  testDir: 'e2e',
  // Playwright empties it, and the evaluation's figures lie beside it.
  outputDir: 'test-results/browser',
  timeout: 180_000,
  expect: { timeout: Number(process.env.EVLUX_WAIT ?? 45_000) },
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    baseURL: `http://127.0.0.1:${PORT}/`,
    channel: 'chromium',
    // Caching the whole app would slow every test. Those of offline use allow it.

    serviceWorkers: 'block',
    viewport: { width: 1280, height: 800 },
  },
  webServer: {
    command: `node bin/evlux.js --port ${PORT}`,
    port: PORT,
    reuseExistingServer: 'EVLUX_PORT' in process.env,
  },
  projects: [
    project('webgpu', /webgpu\/.*\.spec\.ts/, WEBGPU),
    project('cpu', /cpu\/.*\.spec\.ts/, FAKE_CAMERA),
    project('browsers', /e2e\/browsers\/.*\.spec\.ts/),
    project('slow', /slow\/.*\.spec\.ts/, WEBGPU),
    project('bench', /bench\/.*\.spec\.ts/, process.env.EVLUX_REAL_GPU ? WEBGPU : []),
  ],
});

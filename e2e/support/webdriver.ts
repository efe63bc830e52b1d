/** Firefox and WebKitGTK as their makers ship them, through WebDriver. Playwright drives only builds of its own. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import which from 'which';

/** A conda environment with firefox, geckodriver and mesa-lavapipe. */
const FIREFOX = process.env.EVLUX_FIREFOX;
const SCRIPT_MS = 170_000;

const FIREFOX_PREFERENCES = {
  'dom.webgpu.enabled': true,
  'dom.webgpu.wgpu-backend': 'vulkan',
  'gfx.webgpu.ignore-blocklist': true,
  // It has no business on the network, and caching the whole app would only take time.
  'network.dns.disabled': true,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'dom.serviceWorkers.enabled': false,
};

export const BROWSERS = {
  firefox: {
    lacking: !FIREFOX && 'EVLUX_FIREFOX is not set',
    driver: (port) => [join(FIREFOX, 'bin/geckodriver'), `--port=${port}`, '--websocket-port=0'],
    environment: () => ({
      LD_LIBRARY_PATH: join(FIREFOX, 'lib'),
      VK_DRIVER_FILES: join(FIREFOX, 'share/vulkan/icd.d/lvp_icd.x86_64.json'),
    }),
    capabilities: () => ({
      'moz:firefoxOptions': {
        binary: join(FIREFOX, 'bin/FirefoxApp/firefox'),
        args: ['-headless'],
        prefs: FIREFOX_PREFERENCES,
      },
    }),
  },
  webkit: {
    lacking: !which.sync('WebKitWebDriver', { nothrow: true }) && 'WebKitWebDriver is not installed',
    driver: (port) => ['xvfb-run', '--auto-servernum', 'WebKitWebDriver', `--port=${port}`],
    environment: () => ({}),
    capabilities: () => ({}),
  },
};

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** `use` gets the two methods of a Playwright page that the tests need. */
export async function withBrowser({ driver, environment, capabilities }, use) {
  const port = await freePort();
  const [command, ...args] = driver(port);
  // A group of its own, so that the browser and the display end with it.
  const child = spawn(command, args, {
    env: { ...process.env, ...environment() },
    stdio: 'ignore',
    detached: true,
  });
  const send = async (method, path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  try {
    await expect(() => send('GET', '/status')).toPass({ timeout: 60_000 });
    const alwaysMatch = { ...capabilities(), timeouts: { script: SCRIPT_MS } };
    const session = `/session/${(await send('POST', '/session', { capabilities: { alwaysMatch } })).sessionId}`;
    await use({
      goto: (url) => send('POST', `${session}/url`, { url }),
      async evaluate(run, argument) {
        const script = `const [argument, done] = arguments;
          (${run})(argument).then((result) => done({ result }), (error) => done({ failure: String(error) }));`;
        const { result, failure } = await send('POST', `${session}/execute/async`, {
          script,
          args: [argument ?? null],
        });
        if (failure) throw new Error(failure);
        return result;
      },
    });
    await send('DELETE', session);
  } finally {
    if (child.pid && child.exitCode === null) process.kill(-child.pid);
  }
}

import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import sirv from 'sirv';
import { DATA, hasData, WITHOUT_DATA } from '../../src/testing/shared-data';

export { expect };

/** The app as a user and a script see it. */
export class App {
  constructor(page) {
    this.page = page;
    this.slider = page.getByRole('slider', { name: 'Brightness B' });
    this.exactB = page.getByRole('spinbutton', { name: 'Exact B' });
    this.alert = page.getByRole('alert');
  }

  pane(name) {
    return this.page.getByRole('region', { name, exact: true });
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  readout(name) {
    return this.page.locator(`[data-readout="${name}"]`);
  }

  fact(name) {
    return this.page.locator(`[data-fact="${name}"]`);
  }

  /** A method of window.evlux. */
  call(method, ...args) {
    return this.page.evaluate(([name, values]) => window.evlux[name](...values), [method, args]);
  }

  /** window.evlux.open, for files given by path. */
  open(files) {
    return this.withFiles('open', files);
  }

  addModel(files, form) {
    return this.withFiles('addModel', files, form);
  }

  withFiles(method, files, ...args) {
    const encoded = Object.entries(files).map(([path, data]) => [path, Buffer.from(data).toString('base64')]);
    return this.page.evaluate(
      ([name, list, rest]) =>
        window.evlux[name](
          list.map(([path, data]) => new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], path)),
          ...rest,
        ),
      [method, encoded, args],
    );
  }

  /** Picks files, or one folder, with the buttons, and waits until the app has dealt with them. */
  async pick(...paths) {
    const chooser = this.page.waitForEvent('filechooser');
    await this.button(statSync(paths[0]).isDirectory() ? 'Open folder' : 'Open files').click();
    await (await chooser).setFiles(paths);
    await this.call('counters');
  }

  /** What a click on the button downloads. */
  async download(button) {
    const started = this.page.waitForEvent('download');
    await (typeof button === 'string' ? this.button(button).click() : button());
    const file = await started;
    return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
  }

  async openLab(tab) {
    if (!(await this.page.getByRole('complementary', { name: 'Lab' }).isVisible()))
      await this.button('Lab').click();
    await this.page.getByRole('navigation').getByRole('button', { name: tab }).click();
  }

  async typeB(value) {
    await this.exactB.fill(String(value));
    await this.exactB.press('Enter');
  }

  /** Drags the slider through these shares of its length. */
  async drag(...shares) {
    const { x, y, width, height } = await this.slider.boundingBox();
    await this.page.mouse.move(x + width / 2, y + height / 2);
    await this.page.mouse.down();
    for (const share of shares) await this.page.mouse.move(x + share * width, y + height / 2, { steps: 8 });
    await this.page.mouse.up();
    return Number(await this.slider.inputValue());
  }

  /** The RGB values on a pane's canvas. */
  pixels(name) {
    return this.pane(name)
      .locator('canvas')
      .first()
      .evaluate((canvas) => {
        const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        return new Uint8Array(data.filter((_, i) => i % 4 !== 3));
      });
  }

  /** The grid's cells that are not zero, which are far quicker to hand over. */
  sparseVoxels(spec) {
    return this.page.evaluate(async (wanted) => {
      const { data, ...shape } = await window.evlux.voxels(wanted);
      const cells = [];
      for (let i = 0; i < data.length; i++) if (data[i] !== 0) cells.push(i);
      return { ...shape, cells: Uint32Array.from(cells), values: Float32Array.from(cells, (i) => data[i]) };
    }, spec);
  }
}

export const meanOf = (rgb) => rgb.reduce((sum, value) => sum + value, 0) / rgb.length / 255;

/** Starts under the `gain` baseline unless told otherwise, which spares the first sample's network pass. */
export async function startApp(page, { backend = 'auto', model = 'gain' } = {}) {
  await page.addInitScript(
    (id) => addEventListener('DOMContentLoaded', () => void window.evlux.set({ model: id })),
    model,
  );
  await page.goto(`./?backend=${backend}`);
  const app = new App(page);
  await app.call('info');
  return app;
}

/** Whatever could take a user's data away: another origin, a body, or a query of more than the app's own switches. */
function isStray(request) {
  const { protocol, hostname, origin, search } = new URL(request.url());
  if (['blob:', 'data:'].includes(protocol)) return false;
  const isOwn = hostname === '127.0.0.1' && sites.has(origin);
  return (
    !isOwn ||
    request.method() !== 'GET' ||
    !/^([?&](backend|threads|benchmark|__WB_REVISION__)=\w+)*$/.test(search)
  );
}

const sites = new Set();
const problems = [];

/** Serves the build as a plain static host would: under a sub-path, and with no special headers. */
export async function serveStatically(intercept = () => undefined) {
  const serve = sirv('dist', { dev: true });
  const prefix = '/some/deep/path';
  const server = createServer((request, response) => {
    if (!request.url.startsWith(prefix)) response.writeHead(404).end();
    else if (!intercept(request.url, response))
      serve(Object.assign(request, { url: request.url.slice(prefix.length) }), response);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const origin = `http://127.0.0.1:${server.address().port}`;
  sites.add(origin);
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `${origin}${prefix}/`, stop };
}

export const test = base.extend({
  // Every context of every test is watched, whoever makes it.
  browser: [
    async ({ browser }, use, { project }) => {
      sites.add(new URL(project.use.baseURL).origin);
      const newContext = browser.newContext.bind(browser);
      browser.newContext = async (options) => {
        const context = await newContext(options);
        context.on(
          'request',
          (request) => isStray(request) && problems.push(`${request.method()} ${request.url()}`),
        );
        context.on('weberror', (failure) => problems.push(failure.error().message));
        context.on(
          'console',
          (message) => /Content.Security.Policy/.test(message.text()) && problems.push(message.text()),
        );
        return context;
      };
      await use(browser);
    },
    { scope: 'worker' },
  ],
  problems: [
    async ({ browser: _watched }, use) => {
      await use(problems);
      expect(problems.splice(0)).toEqual([]);
    },
    { auto: true },
  ],
  async app({ page }, use) {
    await use(await startApp(page, { model: 'evlux' }));
  },
  async baseline({ page }, use) {
    await use(await startApp(page));
  },
});

/** A path in the research data. Without that data, the test is skipped. */
export function dataPath(path) {
  if (!hasData) console.log(`Skipped: "${test.info().title}" ${WITHOUT_DATA}.`);
  test.skip(!hasData, WITHOUT_DATA);
  return join(DATA, path);
}

/** Writes files for the running test, and gives the folder that holds them. */
export function writeFiles(name, files) {
  const folder = test.info().outputPath(name);
  for (const [path, data] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), data);
  }
  return folder;
}

export const BUILT_IN_MODELS = [
  'evlux',
  'see-net',
  'event-scam',
  'event-restormer',
  'event-fuse',
  'evlcd',
  'refm',
  'see-splitnet',
  'llve-seg',
  'edi',
  'complementary',
  'curve',
  'gain',
  'gamma',
];
export const PAPER_SYSTEMS = BUILT_IN_MODELS.slice(1, -5);

/** The latest engine, among the helpers that it starts. */
export async function engineWorker(page) {
  const isEngine = (worker) => worker.evaluate(() => self.name === 'engine').catch(() => false);
  // The runtime's threads never answer.
  const workers = page.workers().filter((worker) => !worker.url().includes('ort-wasm'));
  for (const worker of workers.toReversed()) if (await isEngine(worker)) return worker;
  throw new Error('No engine is running.');
}

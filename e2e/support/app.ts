import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test as base, expect } from '@playwright/test';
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
    const encoded = Object.entries(files).map(([path, data]) => [path, Buffer.from(data).toString('base64')]);
    return this.page.evaluate(
      (list) =>
        window.evlux.open(
          list.map(([path, data]) => new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], path)),
        ),
      encoded,
    );
  }

  /** Picks files, or one folder, with the buttons, and waits until the app has dealt with them. */
  async pick(...paths) {
    const chooser = this.page.waitForEvent('filechooser');
    await this.button(statSync(paths[0]).isDirectory() ? 'Open folder' : 'Open files').click();
    await (await chooser).setFiles(paths);
    await this.call('counters');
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
    (id) => addEventListener('DOMContentLoaded', () => window.evlux.set({ model: id })),
    model,
  );
  await page.goto(`./?backend=${backend}`);
  const app = new App(page);
  await app.call('info');
  return app;
}

export const test = base.extend({
  async page({ page }, use) {
    const uncaught = [];
    page.on('pageerror', (error) => uncaught.push(error.message));
    await use(page);
    expect(uncaught).toEqual([]);
  },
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

import { readFileSync } from 'node:fs';
import { decode } from 'fast-png';
import { aedat4 } from '../../src/testing/aedat-files';
import { seeGroup } from '../../src/testing/see-files';
import { largestDifference, randomRows } from '../../src/testing/synthetic';
import { expect, test } from '../support/app';
import { BROWSERS, withBrowser } from '../support/webdriver';

const fixture = (name) => ({ [name]: readFileSync(`e2e/fixtures/${name}`) });
const frames = [0, 1, 2].map((index) => ({
  time: 2000 + 20_000 * index,
  type: 0,
  pixels: Buffer.from(Array.from({ length: 64 * 48 }, (_, i) => (i * (index + 3)) % 40)),
}));

const STEPS = [
  { name: 'the first sample' },
  { name: 'a move of B', settings: { brightness: 0.3 } },
  { name: 'another move of B', settings: { brightness: 0.6 } },
  {
    name: 'an AEDAT 4',
    files: { 'a.aedat4': aedat4(randomRows(3000), { frames, isCompressed: true }) },
    settings: { frame: 1 },
  },
  { name: 'a SEE folder', files: seeGroup('hall'), settings: { frame: 1, model: 'curve' } },
  { name: 'a tagged PNG', files: fixture('tagged.png'), settings: { model: 'gain', match: 'none' } },
  { name: 'a tagged WebP', files: fixture('tagged.webp') },
  { name: 'a tagged JPEG', files: fixture('tagged.jpg') },
  // Firefox hands a video's frames over in RGB, with its own rounding.
  { name: 'a video', files: fixture('clip.webm'), settings: { frame: 5 }, inputLevels: 1 },
];

/** Runs in the page. It gives what the panes show, which is more than what a script is told. */
async function look({ files, settings }) {
  const { evlux } = window;
  const fileOf = ([path, data]) => new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], path);
  if (files.length > 0) await evlux.open(files.map(fileOf));
  await evlux.set(settings);
  const { backend, ...info } = await evlux.info();
  const panes = {};
  for (const name of ['Input', 'Events', 'Output']) {
    const canvas = document.querySelector(`section[aria-label="${name}"] canvas`);
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    panes[name] = btoa(Array.from(data, (value) => String.fromCharCode(value)).join(''));
  }
  const status = document.querySelector('[data-backend]').textContent;
  const canShare = typeof SharedArrayBuffer !== 'undefined';
  return {
    backend,
    status,
    canShare,
    info,
    panes,
    alert: document.querySelector('[role=alert], output')?.textContent ?? '',
  };
}

/** Runs in the page. It saves the panes as an SVG figure, and gives that figure's first picture. */
async function figurePicture() {
  const saved = new Promise((resolve) => {
    const create = URL.createObjectURL.bind(URL);
    URL.createObjectURL = (blob) => {
      if (blob.type === 'image/svg+xml') resolve(blob);
      return create(blob);
    };
    // The driver cannot answer a dialog for saving.
    HTMLAnchorElement.prototype.click = () => undefined;
  });
  for (const name of ['Lab', 'Figure', 'Figure as SVG']) {
    const find = () =>
      [...document.querySelectorAll('button')].find((each) => (each.ariaLabel ?? each.textContent) === name);
    while (!find()) await new Promise((resolve) => setTimeout(resolve, 50));
    find().click();
  }
  return /base64,([^"]+)/.exec(await (await saved).text())[1];
}

async function visit(page, url) {
  await page.goto(url);
  const seen = [];
  for (const { name, files = {}, settings = {} } of STEPS) {
    const encoded = Object.entries(files).map(([path, data]) => [path, Buffer.from(data).toString('base64')]);
    seen.push(await test.step(name, () => page.evaluate(look, { files: encoded, settings })));
  }
  return seen;
}

let chromium;

test.describe.configure({ timeout: 400_000 });

test.beforeAll(async ({ browser }, { project }) => {
  const page = await browser.newPage();
  chromium = await visit(page, `${project.use.baseURL}?backend=cpu`);
  await page.close();
});

for (const [name, backend] of [
  ['firefox', 'cpu'],
  ['firefox', 'webgpu'],
  ['webkit', 'cpu'],
]) {
  test(`${name} on ${backend} shows what Chromium shows`, async ({ baseURL }) => {
    const { lacking } = BROWSERS[name];
    test.skip(Boolean(lacking) && !process.env.EVLUX_REQUIRE_BROWSERS, String(lacking));
    await withBrowser(BROWSERS[name], async (page) => {
      const seen = await visit(page, `${baseURL}?backend=${backend}&threads=2`);
      for (const [index, { panes, info, alert, ...rest }] of seen.entries()) {
        const { name: step, inputLevels = 0 } = STEPS[index];
        const allowed = { Input: inputLevels, Events: 0, Output: 1 };
        expect
          .soft({ info, alert, backend: rest.backend }, step)
          .toEqual({ info: chromium[index].info, alert: '', backend });
        for (const [pane, pixels] of Object.entries(panes)) {
          const [own, expected] = [pixels, chromium[index].panes[pane]].map((text) =>
            Buffer.from(text, 'base64'),
          );
          expect
            .soft(largestDifference(own, expected), `${step}: ${pane}`)
            .toBeLessThanOrEqual(allowed[pane]);
        }
      }
      const { data, channels } = decode(Buffer.from(await page.evaluate(figurePicture), 'base64'));
      const shown = Buffer.from(seen.at(-1).panes.Input, 'base64').filter((_, i) => i % 4 < channels);
      expect(largestDifference(data, shown), 'the figure’s input').toBe(0);
      if (backend === 'cpu') expect(seen[0].status).toContain(seen[0].canShare ? '2 threads' : '1 thread');
    });
  });
}

test('firefox, left to choose, shows the first picture', async ({ baseURL }) => {
  const { lacking } = BROWSERS.firefox;
  test.skip(Boolean(lacking) && !process.env.EVLUX_REQUIRE_BROWSERS, String(lacking));
  await withBrowser(BROWSERS.firefox, async (page) => {
    await page.goto(baseURL);
    const { panes, alert, backend } = await page.evaluate(look, { files: [], settings: {} });
    const [own, expected] = [panes, chromium[0].panes].map(({ Output }) => Buffer.from(Output, 'base64'));
    expect({ alert, backend }).toEqual({ alert: '', backend: 'cpu' });
    expect(largestDifference(own, expected)).toBeLessThanOrEqual(1);
  });
});

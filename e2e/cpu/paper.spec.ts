import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { zipSync } from 'fflate';
import { rgbOf } from '../../src/imaging/frame';
import { evlux } from '../../src/testing/command';
import { png } from '../../src/testing/image-files';
import { compileLatex, hasLatex } from '../../src/testing/latex';
import { lpipsFiles } from '../../src/testing/lpips-files';
import { seeGroup } from '../../src/testing/see-files';
import { largestDifference, scene } from '../../src/testing/synthetic';
import { dataPath, engineWorker, expect, startApp, test, writeFiles } from '../support/app';
import { dropPaths } from '../support/dropping';

const MARKUP = '<b>a&b_$1%{';
const SEEDS = [1, 2, 3, 4];
const picture = (seed, gain) => scene(160, 120, { seed, gain });
const folderOf = (name, gainOf, suffix = '') =>
  Object.fromEntries(
    SEEDS.filter(gainOf).map((seed) => [`${name}/${seed}${suffix}.png`, png(picture(seed, gainOf(seed)))]),
  );

/** What is wrong with a figure, as a browser lays it out. */
async function faultsOf(page, svg) {
  await page.setContent(svg.toString());
  return page.evaluate(() => {
    const figure = document.querySelector('svg').getBoundingClientRect();
    const boxes = [...document.querySelectorAll('text, image')].map((each) => [
      each,
      each.getBoundingClientRect(),
    ]);
    const overlap = (a, b) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1.5;
    return boxes.flatMap(([element, box]) => {
      if (element.tagName !== 'text') return [];
      const points =
        (Number.parseFloat(getComputedStyle(element).fontSize) * element.getScreenCTM().a * 72) / 96;
      const isCut =
        box.left < figure.left - 0.5 || box.right > figure.right + 0.5 || box.bottom > figure.bottom + 0.5;
      const isCovered = boxes.some(([other, its]) => other !== element && overlap(box, its));
      return points < 6.99 || isCut || isCovered
        ? `${element.textContent}: ${points} pt, ${isCut}, ${isCovered}`
        : [];
    });
  });
}

test('from a data set and two folders of results to a LaTeX table and an SVG figure', async ({
  app,
  page,
  browser,
}) => {
  const { backbone, linear } = lpipsFiles('alex');
  const root = writeFiles('files', {
    ...folderOf('set/low', () => 0.1),
    ...folderOf('set/high', () => 1),
    ...folderOf(MARKUP, (seed) => (seed === 2 ? 0.6 : 0.97)),
    'theirs.zip': zipSync(folderOf('out', (seed) => seed < 4 && 0.9, '_enhanced')),
    'alexnet.safetensors': backbone,
    'alex.safetensors': linear,
  });
  await app.pick(join(root, 'set'));
  await app.pick(join(root, 'theirs.zip'));
  await expect(page.getByRole('status')).toContainText('none for 1 frame of this recording: 4.png');
  await dropPaths(page, join(root, MARKUP));
  await expect(app.pane('Output')).toContainText(`${MARKUP}, your results`);
  await app.call('set', { brightness: 0.9, match: 'gain', views: 4 });
  expect(largestDifference((await app.call('output')).rgb, rgbOf(picture(1, 0.97)))).toBe(0);

  await app.openLab('Score');
  await page.getByRole('checkbox', { name: 'Evlux' }).check();
  await page.getByRole('checkbox', { name: 'LPIPS (AlexNet)' }).check();
  await expect(page.getByRole('link', { name: 'alex.pth' })).toBeVisible();
  await app.pick(join(root, 'alexnet.safetensors'), join(root, 'alex.safetensors'));
  // Results and weights outlast the engine.
  await (await engineWorker(page)).evaluate(() => setTimeout(() => self.close()));
  await expect(page.getByRole('status')).toContainText('restarted');
  await app.button('Start scoring').click();
  await expect(page.getByRole('heading', { name: '3 frames of 3 scenes' })).toBeVisible();
  await expect(page.getByText('theirs lacks 1 frame')).toBeVisible();

  await app.button('Tables for a paper…').click();
  const latex = (await app.download('Save as LaTeX')).bytes.toString();
  expect(latex).toContain('\\textless{}b\\textgreater{}a\\&b\\_\\$1\\%\\{ &');
  expect(latex).toMatch(/LPIPS \(AlexNet\).*Evlux & 0\.\d\d & 1 &/s);
  expect(latex.match(/\\textbf/g)).toHaveLength(3);
  if (hasLatex) expect(compileLatex(latex)).toContain('Output written');
  else console.log('Skipped: compiling the table, which needs pdflatex.');
  await page.screenshot({ path: test.info().outputPath('tables.png') });
  await app.button('Close').click();

  await page.getByLabel('Losing to').selectOption({ label: 'theirs' });
  await expect(page.getByRole('list', { name: 'Worst frames' }).getByRole('button')).toHaveText([/2\.png/]);
  await page.getByRole('list', { name: 'Worst frames' }).getByRole('button').click();
  await app.openLab('Compare');
  await app.button('Compare models').click();
  await app.openLab('Figure');
  const finished = page.locator('section[data-kind="models"][aria-busy="false"]');
  for (const share of [0.3, 0.6]) {
    await app.button('Draw a region').click();
    await finished.waitFor();
    const { x, y, width, height } = await app.pane('theirs').locator('canvas').boundingBox();
    await page.mouse.move(x + share * width, y + share * height);
    await page.mouse.down();
    await page.mouse.move(x + (share + 0.2) * width, y + (share + 0.2) * height, { steps: 3 });
    await page.mouse.up();
    await app.button('Keep as a crop').click();
  }
  for (const frame of [1, 2]) {
    await app.call('set', { frame });
    await finished.waitFor();
    await app.button('Add as a row').click();
    await expect(page.getByRole('textbox', { name: 'Label of row' })).toHaveCount(frame);
  }

  const viewer = await browser.newPage();
  for (const [width, points] of [
    ['one', 237],
    ['two', 495],
  ]) {
    await page.getByLabel('Width').selectOption(width);
    const { bytes } = await app.download('Figure as SVG');
    expect(await faultsOf(viewer, bytes)).toEqual([]);
    await expect(viewer.locator('svg')).toHaveAttribute('width', `${points}pt`);
    await viewer.locator('svg').screenshot({ path: test.info().outputPath(`figure-${width}.png`) });
  }
  await expect(viewer.locator('text[font-weight="bold"]').filter({ hasText: MARKUP })).toHaveCount(1);
  await expect(viewer.locator('b')).toHaveCount(0);
  // Six columns, with two crops each in the first row and one in the second.
  const images = await viewer.locator('image').evaluateAll((all) => all.map((each) => each.href.baseVal));
  expect(images).toHaveLength(6 * 3 + 6 * 2);
  const { data, channels } = decode(Buffer.from(images[3 * 3].split(',')[1], 'base64'));
  expect(
    largestDifference(
      data.filter((_, i) => i % channels < 3),
      rgbOf(picture(2, 0.9)),
    ),
  ).toBe(0);
  expect(decode((await app.download('Figure as PNG')).bytes)).toMatchObject({
    width: 4125,
    resolution: { x: Math.round(600 / 0.0254), unit: 1 },
  });
  await viewer.close();
});

test('a pinned result opens in another browser, and a sweep’s figure has its plots', async ({
  baseline: app,
  page,
  browser,
}) => {
  await app.open({ ...folderOf('set/low', () => 0.1), ...folderOf('set/high', () => 1) });
  await app.open(folderOf('mine', () => 0.8));
  await page.keyboard.press('n');
  const { name, bytes } = await app.download(() =>
    page.getByRole('button', { name: 'Save the case file' }).click(),
  );
  const other = await startApp(await browser.newPage());
  await other.open({ [name]: bytes });
  await expect(other.pane('Output')).toContainText('mine (pinned), your results');
  expect(largestDifference((await other.call('output')).rgb, rgbOf(picture(1, 0.8)))).toBe(0);

  await app.call('set', { model: 'curve' });
  await page.keyboard.press('s');
  await page.locator('section[data-kind="sweep"][aria-busy="false"]').waitFor();
  await app.openLab('Figure');
  const viewer = await browser.newPage();
  expect(await faultsOf(viewer, (await app.download('Figure as SVG')).bytes)).toEqual([]);
  await expect(viewer.locator('polyline')).toHaveCount(5);
  await viewer.locator('svg').screenshot({ path: test.info().outputPath('figure-sweep.png') });
  await Promise.all([viewer.close(), other.page.close()]);
});

for (const name of ['LOL', 'a SEE-600K group']) {
  test(`the page and the command agree within 0.01 dB on ${name}`, async ({ app }) => {
    const lol = () => {
      const folder = dataPath('images/pairs-test/lol-eval15');
      const paths = ['low', 'high'].flatMap((side) =>
        readdirSync(join(folder, side)).map((file) => `${side}/${file}`),
      );
      return Object.fromEntries(paths.map((path) => [path, readFileSync(join(folder, path))]));
    };
    const folder = writeFiles('set', name === 'LOL' ? lol() : seeGroup('hall'));
    await app.pick(folder);
    await app.openLab('Score');
    await app.button('Start scoring').click();
    const inPage = JSON.parse((await app.download('Scores as JSON')).bytes).frames;
    const { frames } = JSON.parse((await evlux('score', folder, '--json')).stdout);
    expect(frames).toHaveLength(name === 'LOL' ? 15 : 6);
    expect(frames.map((row) => row.name)).toEqual(inPage.map((row) => row.name));
    expect(largestDifference(...[frames, inPage].map((rows) => rows.map(({ psnr }) => psnr)))).toBeLessThan(
      0.01,
    );
  });
}

import AxeBuilder from '@axe-core/playwright';
import { npy } from '../../src/testing/array-files';
import { png } from '../../src/testing/image-files';
import { seeGroup, seeRecording } from '../../src/testing/see-files';
import { largestDifference, paint, scene } from '../../src/testing/synthetic';
import { expect, meanOf, test } from '../support/app';
import { openSequence } from '../support/systems';

const first = (x, y) => [x * 7 + y * 3, x * y, x * x + 5].map((value) => value % 256);
const second = (x, y) => [x * 7 + y * 4, x * y + (x % 3) * 9, x * x + y * y].map((value) => value % 256);

/** The middle of a frame's pixel, on screen. */
async function screenPoint(app, pane, x, y) {
  const box = await app.pane(pane).locator('canvas').first().boundingBox();
  return [box.x + ((x + 0.5) * box.width) / 64, box.y + ((y + 0.5) * box.height) / 48];
}

test("the frame's and a region's scores are scikit-image's, and every way of looking leaves them alone", async ({
  baseline: app,
  page,
}) => {
  const events = npy([
    [10, 5, 6, 1],
    [20, 5, 6, 1],
    [30, 5, 6, 0],
    [40, 5, 6, 1],
    [650, 0, 0, 0],
  ]);
  await app.open({
    'low/a.png': png(paint(64, 48, first)),
    'low/a.npy': events,
    'high/a.png': png(paint(64, 48, second)),
  });
  await app.call('set', { match: 'none' });
  await app.openLab('Look');
  await app.button('Draw a region').click();
  await page.mouse.move(...(await screenPoint(app, 'Output', 8, 10)));
  await page.mouse.down();
  await page.mouse.move(...(await screenPoint(app, 'Output', 40, 30)), { steps: 3 });
  await page.mouse.up();
  const expectScores = async () => {
    await expect(page.getByRole('row', { name: 'Frame' }).getByRole('cell')).toContainText([
      '10.558',
      '0.5179',
      '0.1768',
    ]);
    await expect(page.getByRole('row', { name: 'Region' }).getByRole('cell')).toContainText([
      '10.158',
      '0.4499',
      '0.1902',
    ]);
  };
  await expectScores();
  await expect(page.getByRole('figure')).toHaveCount(3);

  const readout = (pane) => app.pane(pane).locator('[data-cursor-readout]');
  const pointAt = async () => page.mouse.move(...(await screenPoint(app, 'Input', 5, 6)));
  await page.keyboard.press('e');
  await pointAt();
  await expect(app.pane('Output')).toContainText('display only: +0.5 stops');
  for (const [pane, value] of Object.entries({
    Input: '53 30 30',
    Events: '2',
    Output: '53 30 30',
    Reference: '59 48 61',
  })) {
    await expect(readout(pane)).toHaveText(`5, 6 ${value}`);
  }
  await page.keyboard.down('c');
  await expect(readout('Output')).toHaveText('5, 6 59 48 61');
  await page.keyboard.up('c');
  for (const error of ['18.33', '-18.33']) {
    await page.keyboard.press('d');
    await expect(readout('Output')).toHaveText(`5, 6 ${error}`);
  }
  await page.keyboard.press('w');
  await page.keyboard.press('x');
  await expect(app.pane('Output').locator('canvas:visible')).toHaveCount(3);
  await expect(page.getByRole('slider', { name: 'Wipe' })).toBeVisible();
  await expectScores();
  expect(largestDifference((await app.call('output')).rgb, await app.pixels('Input'))).toBe(0);

  await app.openLab('Events');
  for (const [view, bin, value] of [
    ['counts', undefined, 4],
    ['bin', '0', 1],
    ['bin', '2', -1],
  ]) {
    await page.getByLabel('Events as').selectOption(view);
    if (bin) await page.getByRole('slider', { name: 'Bin' }).fill(bin);
    await pointAt();
    await expect(readout('Events')).toHaveText(`5, 6 ${value}`);
  }
});

test('the window and the threshold change live, and npy files hold what the model gets', async ({
  baseline: app,
  page,
}) => {
  const { files, rows } = seeRecording('frame_event', { frames: 4 });
  await app.open(files);
  await app.call('set', { frame: 1 });
  await app.openLab('Events');
  await page.getByRole('slider', { name: 'Window length' }).fill('0.5');
  await page.getByRole('slider', { name: 'Window offset' }).fill('60');
  await expect(app.pane('Events')).toContainText(/1,500 in .* window changed/);
  await app.openLab('Keep');
  const events = await app.download('Events npy');
  expect(events.name).toBe('frame_event-frame1-recorded-events.npy');
  expect(Array.from(new BigInt64Array(Uint8Array.from(events.bytes.subarray(128)).buffer), Number)).toEqual(
    rows[2].flat(),
  );
  const { bytes } = await app.download('Voxels npy');
  expect(bytes.subarray(0, 128).toString()).toContain('(64, 48, 64)');
  expect(
    largestDifference(
      new Float32Array(Uint8Array.from(bytes.subarray(128)).buffer),
      (await app.call('voxels')).data,
    ),
  ).toBe(0);

  await app.call('set', { windowLength: 1, windowOffsetMs: 0 });
  await openSequence(
    app,
    Object.fromEntries(
      [0, 1, 2].map((i) => [`${i}.png`, png(paint(10, 10, () => Array(3).fill(100 + 12 * i)))]),
    ),
  );
  for (const [threshold, count] of [
    [0, 200],
    [3, 400],
  ]) {
    await app.call('set', { threshold });
    await expect(app.pane('Events')).toContainText(`${count} in`);
  }
});

test('a sweep, the grids, the palette and the clip', async ({ baseline: app, page }) => {
  await openSequence(
    app,
    Object.fromEntries([0, 1, 2].map((shift) => [`${shift}.png`, png(scene(65, 49, { shift, gain: 0.1 }))])),
  );
  await app.call('set', { brightness: 0.5 });
  await page.keyboard.press('Control+k');
  await expect(page.getByPlaceholder('Find a command')).toBeFocused();
  await page.keyboard.type('sweep b');
  await page.keyboard.press('Enter');
  const response = page.getByRole('table', { name: 'The response to B' });
  await expect(response.getByRole('row', { name: /^Matched/ }).getByRole('cell')).toContainText([
    '0.000',
    '0.000',
    'yes',
  ]);
  const unmatched =
    0.9 - meanOf((await app.call('set', { match: 'none' }).then(() => app.call('output'))).rgb);
  await expect(response.getByRole('row', { name: 'Unmatched' })).toContainText(unmatched.toFixed(4));
  await expect(app.pane('B sweep')).toHaveAttribute('aria-busy', 'false');
  expect(meanOf(await app.pixels('B 0.7'))).toBeCloseTo(0.7, 2);
  await app.call('set', { match: null });

  await app.openLab('Compare');
  await page.getByLabel('Values of B').fill('0,25; 0,6');
  await app.button('Compare B').click();
  await expect(app.pane('B 0.6')).toContainText('mean 0.600');
  await app.button('Compare models').click();
  await app.typeB(0.35);
  for (const model of ['Gain', 'Gamma']) await expect(app.pane(model)).toContainText('B 0.350');
  expect(largestDifference(await app.pixels('Gain'), (await app.call('output')).rgb)).toBe(0);
  await page.keyboard.press('Escape');
  await expect(app.pane('Output')).toBeVisible();

  await app.openLab('Keep');
  const clip = await app.download('Restored clip');
  await app.open({ [clip.name]: clip.bytes });
  expect(await app.call('info')).toMatchObject({ frames: 3, width: 66, height: 50 });
  expect(meanOf(await app.pixels('Input'))).toBeCloseTo(0.34, 1);
});

/** Texts and controls that leave the window, are cut off by their own box, or lie on one another. */
function layoutFaults() {
  const root = document.querySelector('dialog[open]') ?? document.body;
  const faults = document.documentElement.scrollWidth > innerWidth ? ['the page scrolls sideways'] : [];
  const parts = [
    ...root.querySelectorAll('button, select, input, h2, h3, p, label, th, td, dd, header > span, kbd'),
  ].flatMap((element) => {
    const box = element.getBoundingClientRect();
    const scroller = element
      .closest('aside, dialog, [class*="cells"], [cmdk-list]')
      ?.getBoundingClientRect() ?? { top: -Infinity, bottom: Infinity };
    const [top, bottom] = [Math.max(box.top, scroller.top), Math.min(box.bottom, scroller.bottom)];
    return box.width > 1 && bottom > top
      ? {
          element,
          left: box.left,
          right: box.right,
          top,
          bottom,
          name: element.textContent || element.ariaLabel,
        }
      : [];
  });
  for (const [index, a] of parts.entries()) {
    if (a.left < -1 || a.right > innerWidth + 1 || a.bottom > innerHeight + 1)
      faults.push(`${a.name} leaves the window`);
    const mayShorten = a.element.matches('select, input, [class*="hint"]');
    if (!mayShorten && a.element.scrollWidth > a.element.clientWidth + 1) faults.push(`${a.name} is cut off`);
    for (const b of parts.slice(index + 1)) {
      const overlap = Math.min(
        Math.min(a.right, b.right) - Math.max(a.left, b.left),
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
      );
      if (overlap > 1 && !a.element.contains(b.element)) faults.push(`${a.name} overlaps ${b.name}`);
    }
  }
  return faults;
}

test('every screen is accessible, and fits a phone, a projector and a desktop', async ({
  baseline: app,
  page,
}, { outputDir }) => {
  await app.open(seeGroup('hall'));
  await app.call('set', { model: 'evlux' });
  const finished = (name) => expect(app.pane(name)).toHaveAttribute('aria-busy', 'false');
  const key = (name) => page.keyboard.press(name);
  const screens = {
    recording: () => app.button('Recording').click(),
    models: () => app.button('Models').click(),
    degrade: () => app.button('Degrade').click(),
    demo: () => app.button('Demo').click(),
    look: () => app.openLab('Look'),
    sweep: () =>
      app
        .openLab('Events')
        .then(() => key('s'))
        .then(() => finished('B sweep')),
    ablation: () =>
      app
        .openLab('Compare')
        .then(() => key('a'))
        .then(() => finished('Event ablation')),
    async score() {
      await app.button('Close the comparison').click();
      await app.openLab('Score');
      await page.getByRole('checkbox', { name: 'Gamma' }).check();
      await app.button('Start scoring').click();
      await page.getByRole('table', { name: 'Average scores' }).waitFor();
    },
    keep: () => key('n').then(() => page.getByRole('list', { name: 'Pins' }).waitFor()),
    help: () => key('?'),
    palette: () =>
      key('Escape')
        .then(() => key('Control+k'))
        .then(() => page.getByRole('listbox').waitFor()),
    link: () =>
      key('Escape')
        .then(() => key('q'))
        .then(() => page.getByLabel('Address').waitFor()),
  };
  for (const [name, show] of Object.entries(screens)) {
    await show();
    for (const [width, height] of [
      [390, 844],
      [1920, 1080],
      [1280, 720],
    ]) {
      await page.setViewportSize({ width, height });
      await expect
        .poll(() => page.evaluate(layoutFaults), { message: `${name} at ${width}`, timeout: 5000 })
        .toEqual([]);
      if (process.env.EVLUX_SCREENSHOTS) await page.screenshot({ path: `${outputDir}/${name}-${width}.png` });
    }
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    expect(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      name,
    ).toEqual([]);
  }
});

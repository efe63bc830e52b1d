import { decode } from 'fast-png';
import { unzipSync } from 'fflate';
import Papa from 'papaparse';
import { png } from '../../src/testing/image-files';
import { seeGroup } from '../../src/testing/see-files';
import { EPOCH_US, largestDifference, scene } from '../../src/testing/synthetic';
import { expect, startApp, test, writeFiles } from '../support/app';
import { LOPSIDED_MODEL } from '../support/systems';

const NOTE = '=1+1 <img src=x onerror=alert(1)>';
const stemAt = (start, frame) => {
  const time = start + 40_000 * frame;
  return `${time}_0_0_${time}_${time + 5000}`;
};
const csvRows = ({ bytes }) => Papa.parse(bytes.toString(), { header: true, dynamicTyping: true }).data;
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** Two groups. One frame of the second shows another scene, so it is the worst by far. */
function dataSet() {
  const spoiled = `office/dark/frame_event/${stemAt(EPOCH_US, 2)}.png`;
  return writeFiles('SEE', {
    ...seeGroup('hall'),
    ...seeGroup('office'),
    [spoiled]: png(scene(64, 48, { seed: 7, gain: 0.1 })),
  });
}

test('a whole job: score two models, study the worst frame, pin it, reload, and export', async ({
  app,
  page,
}) => {
  const folder = dataSet();
  await app.pick(folder);
  await app.openLab('Score');
  await page.getByRole('checkbox', { name: 'Gain' }).check();
  await app.button('Start scoring').click();
  await expect(page.getByRole('heading', { name: '12 frames of 2 scenes' })).toBeVisible();
  await expect(page.getByRole('figure', { name: 'Scores along the timeline' })).toContainText('Flicker');

  const rows = csvRows(await app.download('Scores as CSV'));
  expect(rows).toHaveLength(24);
  expect(rows[0]).toMatchObject({
    model: 'evlux',
    weights: 'ours',
    mapping: 'low-normal',
    scene: 'hall',
    eventOrigin: 'recorded',
    match: 'curve',
    sharpen: true,
  });
  expect(rows[0].psnr).toBeCloseTo((await app.call('metrics')).psnr, 6);
  const psnrOf = (model, mapping) =>
    mean(rows.filter((row) => row.model === model && row.mapping === mapping).map(({ psnr }) => psnr));
  const [ours, gain] = ['evlux', 'gain'].map(
    (model) => psnrOf(model, 'low-normal') + psnrOf(model, 'high-normal'),
  );
  const { averages } = JSON.parse((await app.download('Scores as JSON')).bytes);
  expect(averages.psnr.evlux.report.value).toBeCloseTo(ours / 2, 6);
  expect(averages.psnr.evlux.scorer).toBeUndefined();
  expect(averages.psnr['evlux minus gain'].report).toEqual({
    value: expect.closeTo((ours - gain) / 2, 6),
    interval: [expect.any(Number), expect.any(Number)],
  });
  await expect(page.getByRole('row', { name: /^Evlux/ })).toContainText((ours / 2).toFixed(2));

  await page.getByRole('list', { name: 'Worst frames' }).getByRole('button').first().click();
  await expect(page.getByRole('contentinfo')).toContainText('office/dark');
  const worst = Math.min(...rows.filter(({ model }) => model === 'evlux').map(({ psnr }) => psnr));
  await expect(app.readout('PSNR')).toHaveText(`${worst.toFixed(2)} dB`);
  const { rgb } = await app.call('output');

  const widthOf = async (pane) => (await app.pane(pane).locator('canvas').first().boundingBox()).width;
  const fitted = await widthOf('Input');
  await app.pane('Output').hover();
  await page.mouse.wheel(0, -500);
  await expect.poll(() => widthOf('Input')).toBeCloseTo(4 * fitted, 0);

  await app.openLab('Compare');
  await app.button('Ablate the events').click();
  await expect(app.pane('Change: another frame’s')).toContainText(' dB');
  expect(largestDifference(await app.pixels('Its own events'), rgb)).toBe(0);
  const spoiled = await Promise.all(
    ['No events', 'Shuffled in time', 'Delayed', 'Another frame’s'].map((name) => app.pixels(name)),
  );
  expect(new Set([rgb, ...spoiled].map((pixels) => pixels.join())).size).toBe(5);
  expect((await app.pixels('Change: no events')).some(Boolean)).toBe(true);
  await app.button('Close the comparison').click();
  await app.call('set', { useEvents: false });
  expect(largestDifference(spoiled[0], (await app.call('output')).rgb)).toBe(0);
  await app.call('set', { useEvents: true });

  await app.openLab('Keep');
  await page.getByRole('textbox', { name: 'Note' }).fill(NOTE);
  await app.button('Pin').click();
  await expect(page.getByRole('textbox', { name: 'Note on' })).toHaveValue(NOTE);
  await page.getByRole('combobox', { name: 'Model' }).selectOption('gamma');

  await page.reload();
  await expect(page.getByRole('status')).toContainText('files that its link does not hold');
  await app.openLab('Keep');
  await expect(page.getByRole('textbox', { name: 'Note on' })).toHaveValue(NOTE);
  const pin = page.getByRole('list', { name: 'Pins' }).getByRole('button').first();
  await pin.click();
  await expect(page.getByRole('contentinfo')).toContainText('Excerpt from frame 0 on');
  expect(largestDifference((await app.call('output')).rgb, rgb)).toBe(0);
  await app.pick(folder);
  await pin.click();
  await expect(page.getByRole('contentinfo')).toContainText(/office\/dark.*SEE-600K/);
  expect(await widthOf('Input')).toBeGreaterThan(3 * fitted);

  const exported = decode((await app.download('Output PNG')).bytes);
  expect([exported.width, exported.channels, largestDifference(exported.data, rgb)]).toEqual([64, 3, 0]);
  expect(JSON.parse(exported.text.Description)).toMatchObject({
    eventOrigin: 'recorded',
    model: { weights: 'ours' },
    brightnessFromReference: true,
  });

  const zip = unzipSync((await app.download('Submission zip')).bytes);
  const names = ['hall', 'office'].flatMap((group) => [
    `${group}-low-normal-dark-clean/${stemAt(EPOCH_US, 2)}_p0_evlux.png`,
    `${group}-high-normal-glare-clean/${stemAt(EPOCH_US + 5e6, 2)}_p0_evlux.png`,
  ]);
  expect(Object.keys(zip)).toEqual(names);
  expect(largestDifference(decode(zip[names[2]]).data, rgb)).toBe(0);

  const submitList = async (frame) => {
    const chooser = page.waitForEvent('filechooser');
    await app.button('By a frame list…').click();
    const buffer = Buffer.from(
      `gt\n└── hall-low-normal-dark-clean\n    └── ${stemAt(EPOCH_US, frame)}_n0_x.png\n`,
    );
    await (await chooser).setFiles({ name: 'SEE_gt_mini.txt', mimeType: 'text/plain', buffer });
  };
  expect(Object.keys(unzipSync((await app.download(() => submitList(3))).bytes))).toEqual([
    `hall-low-normal-dark-clean/${stemAt(EPOCH_US, 3)}_p0_evlux.png`,
  ]);
  await submitList(0);
  await expect(app.alert).toContainText('which has no such frame');
});

test("a case file reopens in another browser, with the user's model and a moved window", async ({
  baseline: app,
  page,
  browser,
}) => {
  await app.open(seeGroup('hall'));
  await app.open(LOPSIDED_MODEL);
  await app.call('set', { frame: 1, views: 4, brightness: 0.3, windowLength: 1.5, windowOffsetMs: 7 });
  const { rgb } = await app.call('output');
  await page.keyboard.press('n');
  const { name, bytes } = await app.download(() =>
    page.getByRole('button', { name: 'Save the case file' }).click(),
  );

  const other = await startApp(await browser.newPage());
  await other.open({ [name]: bytes });
  expect(largestDifference((await other.call('output')).rgb, rgb)).toBe(0);
  await expect(other.pane('Output')).toContainText('Mine, your weights');
  await other.open({ [name]: bytes });
  expect((await other.call('info')).models.filter((id) => id.startsWith('mine'))).toEqual(['mine']);
  await expect(other.open({ [name]: bytes.subarray(0, 900) })).rejects.toThrow('damaged');
  await app.open({ 'a.png': png(scene(40, 30)) });
  await app.call('degrade', { stops: -4 });
  await app.call('set', { frame: 12 });
  await app.button('Pin').click();
  const degraded = await app.download(() =>
    page.getByRole('button', { name: 'Save the case file of a.png' }).click(),
  );
  await other.open({ [degraded.name]: degraded.bytes });
  await expect(other.pane('Input')).toContainText('degraded, −4 stops');
  await other.openLab('Keep');
  expect((await other.download('Input PNG')).name).toBe('a-frame12-input.png');
  await other.page.close();
});

test('scoring can be cancelled, and names with markup or a leading = stay text', async ({
  baseline: app,
  page,
}) => {
  const names = ['=SUM(A1)', '<img src=x onerror=alert(1)>', '@a,"b"'];
  await app.open(
    Object.fromEntries(
      names.flatMap((name, seed) =>
        [0.1, 1].map((gain) => [
          `${gain < 1 ? 'low' : 'high'}/${name}.png`,
          png(scene(20, 20, { seed, gain })),
        ]),
      ),
    ),
  );
  await app.openLab('Score');
  await app.button('Start scoring').click();
  await expect(page.getByRole('list', { name: 'Worst frames' })).toContainText(names[1]);
  await expect(page.locator('img[src="x"]')).toHaveCount(0);
  const written = csvRows(await app.download('Scores as CSV')).map(({ name }) => name);
  expect(new Set(written)).toEqual(new Set([`'${names[0]}.png`, `${names[1]}.png`, `'${names[2]}.png`]));

  await page.getByLabel('Sample scene').selectOption('dark');
  await expect(page.getByRole('list', { name: 'Worst frames' })).toBeHidden();
  await page.getByRole('checkbox', { name: 'Evlux' }).check();
  await app.button('Start scoring').click();
  await expect(page.getByRole('figure', { name: 'Scores along the timeline' })).toBeVisible();
  await app.button('Cancel').click();
  await expect(page.getByRole('heading', { name: 'stopped early' })).toBeVisible();
  await expect(app.alert).toBeHidden();
});

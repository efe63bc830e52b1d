import AxeBuilder from '@axe-core/playwright';
import { dataPath, expect, PAPER_SYSTEMS, test } from '../support/app';

test('events that lie apart are found and shifted back with one click', async ({ baseline: app, page }) => {
  await app.pick(dataPath('recordings/train/edi-rotate'));
  await app.call('correct', 'xShift', '4');
  await app.openLab('Events');
  await app.button('Align').click();
  await expect(app.fact('Shift')).toContainText(/[−-][345], /);
  await app.button('Apply the shift').click();
  await expect.poll(async () => (await app.call('align')).shiftX).toBe(0);

  await app.pick(dataPath('events/frames+txt/hdrev-real'));
  await expect(page.getByText('These events do not seem to fit their frames')).toBeVisible();
});

test('filters reach the model and the caption, and the views of time show the events', async ({
  baseline: app,
  page,
}) => {
  await app.pick(dataPath('events/aedat4/davis346_lab.aedat4'));
  await app.call('set', { frame: 1, model: 'edi' });
  await app.openLab('Events');
  const cells = async () => (await app.sparseVoxels()).cells.length;
  const all = await cells();
  await expect(page.locator('[data-share=removeFlicker]')).toContainText(/[1-9].*%/);
  await page.getByRole('switch', { name: 'Remove flickering lamps' }).click();
  await expect(app.pane('Events')).toContainText('flickering lamps');
  expect(await cells()).toBeLessThan(all);

  for (const name of ['Event rate on the timeline', 'The region in x, y and time', 'Trace its middle pixel'])
    await page.getByRole('switch', { name }).click();
  await expect(page.getByRole('figure', { name: 'Exposures and the event rate' })).toContainText(
    'bands are exposures',
  );
  await expect(page.getByText('as ticks, and their running sum')).toBeVisible();
  const cloud = page.getByLabel('The events in x, y and time');
  const drawn = () => cloud.evaluate((canvas) => canvas.toDataURL());
  const straight = await drawn();
  await cloud.press('ArrowLeft');
  await expect.poll(drawn).not.toBe(straight);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
});

test('under edi, the middle of the exposure is nearest to the reference', async ({ baseline: app }) => {
  const psnrAt = async (instant) => {
    await app.call('set', { model: 'edi', instant });
    return (await app.call('metrics')).psnr;
  };
  expect(await psnrAt(0.5)).toBeGreaterThan(Math.max(await psnrAt(0), await psnrAt(1)) + 1);
});

test('each network offers maps of its inside', async ({ baseline: app, page }) => {
  await page.getByLabel('Sample scene').selectOption('dark');
  await app.openLab('Events');
  for (const model of ['evlux', ...PAPER_SYSTEMS]) {
    await app.call('set', { model, frame: 3 });
    await app.button('Raw events').click();
    const raw = await app.pixels('Events');
    await app.pane('Events').getByRole('button').last().click();
    await expect.poll(async () => Buffer.compare(await app.pixels('Events'), raw), model).not.toBe(0);
    expect(new Set(await app.pixels('Events')).size, model).toBeGreaterThan(2);
  }
});

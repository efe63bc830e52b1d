import { png } from '../../src/testing/image-files';
import { largestDifference, scene } from '../../src/testing/synthetic';
import { App, expect, serveStatically, test } from '../support/app';

async function linkOf(page) {
  await page.keyboard.press('q');
  await expect(page.getByRole('img', { name: 'QR code' })).toBeVisible();
  return page.getByLabel('Address').inputValue();
}

test("a link gives the same bytes in a fresh profile, holds nothing of a user's, and survives damage", async ({
  baseline: app,
  page,
  browser,
}) => {
  await page.getByLabel('Sample scene').selectOption('failure');
  await app.call('degrade', { stops: -5.5, bayer: false });
  await app.call('set', {
    model: 'refm',
    frame: 2,
    brightness: 1 / 3,
    steps: 2,
    match: 'gamma',
    windowLength: 0.5,
  });
  await app.button('Lab').focus();
  for (const key of ['+', 'x']) await page.keyboard.press(key);
  const link = await linkOf(page);
  await expect(page).toHaveURL(new RegExp(`${new URL(link).hash}$`));

  const fresh = new App(await browser.newPage());
  await fresh.page.goto(link);
  expect(largestDifference((await fresh.call('output')).rgb, (await app.call('output')).rgb)).toBe(0);
  expect(await linkOf(fresh.page)).toBe(link);

  await page.keyboard.press('Escape');
  await app.call('set', { model: 'gamma' });
  await app.open({ 'secret-name.png': png(scene(20, 20)) });
  const own = await linkOf(page);
  expect(own).not.toContain('secret');
  await expect(page.getByRole('dialog')).toContainText('not your files');
  await fresh.page.goto(own);
  await expect(fresh.page.getByRole('status')).toContainText('files that its link does not hold');

  await fresh.page.goto(link.slice(0, -30));
  await expect(fresh.page.getByRole('status')).toContainText('damaged');
  await expect(fresh.pane('Output')).toContainText(/Evlux, our weights.*from reference/);
  await fresh.page.close();
});

test('settings survive a visit', async ({ baseline: app, page }) => {
  await app.call('set', { model: 'gamma', brightness: 0.27, match: 'shift' });
  await expect(page).toHaveURL(/match:shift/);
  const later = new App(await page.context().newPage());
  await later.page.goto('./');
  await expect(later.pane('Output')).toContainText('Gamma, baseline B 0.270 · mean shifted');
});

test("presenter mode steps with a clicker's keys through samples and pins, and loops by itself", async ({
  baseline: app,
  page,
}) => {
  await app.call('set', { frame: 2 });
  await page.keyboard.press('n');
  await page.getByRole('textbox', { name: 'Note on' }).fill('Mind the bristles');
  await page.keyboard.press('Enter');
  const labelSize = () =>
    app
      .pane('Output')
      .getByRole('heading')
      .evaluate((label) => Number.parseFloat(getComputedStyle(label).fontSize));
  const usual = await labelSize();
  await page.keyboard.press('p');
  await expect.poll(() => page.evaluate(() => document.fullscreenElement !== null)).toBe(true);
  expect(await labelSize()).toBeGreaterThan(1.3 * usual);
  const title = page.getByRole('heading', { level: 1 });
  for (const [key, text] of [
    ['PageDown', 'Dark: brushes'],
    ['ArrowLeft', 'Dark and blurred'],
    ['PageUp', 'Mind the bristles'],
  ]) {
    await page.keyboard.press(key);
    await expect(title).toContainText(text);
  }
  await expect(page.locator('[data-shown-frame]')).toHaveAttribute('data-shown-frame', '2');
  await page.keyboard.press('F5');
  await expect(app.pane('Output')).toContainText(/B 0\.[67]/);
  await expect(title).toContainText('Dark and blurred');
  await page.keyboard.press('Escape');
  await expect(app.button('Lab')).toBeVisible();
});

test('the webcam is restored live without a backlog, also through Degrade, and says why it stops', async ({
  baseline: app,
  page,
}) => {
  await app.button('Demo').click();
  const devtools = await page.context().newCDPSession(page);
  const { browserContextId } = (await devtools.send('Target.getTargetInfo')).targetInfo;
  const allow = (setting) =>
    devtools.send('Browser.setPermission', { browserContextId, permission: { name: 'camera' }, setting });
  await allow('denied');
  await app.button('Webcam').click();
  await expect(app.alert).toContainText('The camera was not allowed');

  await allow('granted');
  await page.evaluate(() => {
    const getUserMedia = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = async (wanted) => (window.stream = await getUserMedia(wanted));
  });
  await app.button('Webcam').click();
  await expect(app.pane('Input')).toContainText('live webcam');
  await expect(app.pane('Events')).toContainText(/synthesised from the frames.*\d in/);
  await app.call('set', { model: 'evlux', brightness: 0.5 });
  const earlier = await app.pixels('Output');
  await expect.poll(async () => largestDifference(await app.pixels('Output'), earlier)).toBeGreaterThan(20);
  await app.call('degrade', { stops: -5 });
  await expect(app.pane('Input')).toContainText('live webcam, degraded');
  await expect(app.pane('Events')).toContainText('simulated');

  // The network is far slower than the camera, so a backlog would go on running after this.
  const runs = async () => (await app.call('counters')).graphRuns['encode.onnx'];
  const before = await runs();
  await page.evaluate(() => window.stream.getVideoTracks()[0].dispatchEvent(new Event('ended')));
  await expect(page.getByRole('status')).toContainText('unplugged');
  await expect(app.readout('PSNR')).toContainText('dB');
  expect((await runs()) - before).toBeLessThanOrEqual(3);
  expect(await page.evaluate(() => window.stream.active)).toBe(false);
  expect(await app.call('info')).toMatchObject({ frames: 5, width: 352 });
});

test('the page cannot reach another origin', async ({ baseline: { page }, problems }) => {
  const elsewhere = await serveStatically();
  try {
    await expect(page.evaluate((url) => fetch(url, { mode: 'no-cors' }), elsewhere.url)).rejects.toThrow(
      'Failed to fetch',
    );
    await expect(
      page.workers()[0].evaluate((url) => fetch(url, { mode: 'no-cors' }), elsewhere.url),
    ).rejects.toThrow('Failed to fetch');
    await expect.poll(() => problems.join()).toContain('Content Security Policy');
    problems.length = 0;
  } finally {
    elsewhere.stop();
  }
});

import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { dataPath, expect, startApp, test } from '../support/app';

/** Whatever lies outside the window, or hides a part of its text. */
function clipped() {
  return [...document.querySelectorAll('body :is(button, select, input, h2, p, span)')]
    .filter((element) => element.checkVisibility() && getComputedStyle(element).clipPath === 'none')
    .filter((element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      const isCut =
        getComputedStyle(element).overflow !== 'visible' &&
        (element.scrollWidth > element.clientWidth + 1 || element.scrollHeight > element.clientHeight + 2);
      const isOutside = left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
      return isCut || (isOutside && element.type !== 'range');
    })
    .map((element) => element.outerHTML.slice(0, 160));
}

test('the first screen is a wipe between events off and on, and nothing is clipped', async ({
  app,
  page,
}) => {
  await expect(page.getByRole('region', { name: 'About this sample' })).toContainText('Drag the line');
  await expect(app.pane('Output')).toContainText(/events off.*events on/);
  const withEvents = (await app.call('metrics')).psnr;
  for (const [width, height] of [
    [390, 844],
    [1280, 720],
    [1920, 1080],
  ]) {
    await page.setViewportSize({ width, height });
    await expect.poll(() => page.evaluate(clipped)).toEqual([]);
    const [output, input] = [await app.pane('Output').boundingBox(), await app.pane('Input').boundingBox()];
    expect(output.width * output.height).toBeGreaterThan(2 * input.width * input.height);
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  }
  await app.call('set', { useEvents: false });
  expect(withEvents - (await app.call('metrics')).psnr).toBeGreaterThan(3);
});

test('the tour has five steps, and the picker says what each method is', async ({ app, page }) => {
  await app.button('Take the tour').click();
  const tour = page.getByRole('region', { name: 'Tour' });
  for (const title of ['A dark frame', 'What an event is', 'B, the brightness', 'Events off and on']) {
    await expect(tour).toContainText(title);
    await tour.getByRole('button', { name: 'Next' }).click();
  }
  await expect(page.getByLabel('Sample scene')).toHaveValue('failure');
  await app.button('Finish').click();
  await expect(tour).toBeHidden();

  const picker = page.getByRole('combobox', { name: 'Model' });
  await expect(picker.locator('optgroup[label*=ompact] option')).toHaveCount(8);
  await app.button('What each method does').click();
  await expect(page.getByRole('dialog')).toContainText('EventRestormer');
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
});

test('a real recording comes only when asked, is checked, and then stays', async ({ page, problems }) => {
  const published = JSON.parse(readFileSync(dataPath('originals/index.json'))).flatMap(({ files }) => files);
  const bytesAt = (url) =>
    readFileSync(dataPath(`originals/${published.find((file) => file.url === url).file}`));
  const headers = { 'access-control-allow-origin': '*' };
  let answer;
  await page.route('https://raw.githubusercontent.com/**', (route) =>
    answer(route, bytesAt(route.request().url())),
  );
  await page.clock.install();
  const app = await startApp(page, { model: 'evlux' });
  const policy = await page.locator('meta[http-equiv=Content-Security-Policy]').getAttribute('content');
  expect(policy.match(/https:[^ ;]+/g).sort()).toEqual(published.map(({ url }) => url).sort());

  const samples = page.getByLabel('Sample scene');
  await samples.selectOption('chessboard');
  await expect(page.getByRole('dialog')).toContainText(/4\.1 MB.*eSL-Net/);
  await app.button('Not now').click();
  expect(problems).toEqual([]);

  const before = await app.pixels('Input');
  const attempt = async (how) => {
    answer = how;
    await samples.selectOption('chessboard');
    await app.button('Download and open').click();
  };
  for (const [cause, how] of [
    ['status 403', (route) => route.fulfill({ status: 403, headers })],
    ['refuses', (route) => route.abort()],
    ['its hash differs', (route, body) => route.fulfill({ body: body.reverse(), headers })],
    ['has stopped arriving', () => page.clock.fastForward(60_000)],
  ]) {
    await attempt(how);
    await expect(app.alert).toContainText(cause);
    await expect(samples).toHaveValue('blur');
    expect(await app.pixels('Input')).toEqual(before);
  }

  await attempt((route, body) => route.fulfill({ body, headers }));
  await expect(app.pane('Events')).toContainText('recorded');
  await expect(app.readout('Events changed')).toContainText(/[1-9]\d*\.\d/);
  expect(problems.splice(0).filter((request) => !request.includes('/eSL-Net/'))).toEqual([]);

  await page.reload();
  await samples.selectOption('chessboard');
  await expect(app.pane('Events')).toContainText('recorded');

  for (const id of ['newtons-cradle', 'cathedral', 'night-run', 'keyboard']) {
    await samples.selectOption(id);
    await app.button('Download and open').click();
    await expect(samples).toHaveValue(id);
    await expect(app.pane('Events')).toContainText('recorded');
  }
  expect(
    problems.splice(0).filter((request) => !published.some(({ url }) => request === `GET ${url}`)),
  ).toEqual([]);
});

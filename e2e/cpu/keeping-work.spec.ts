import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { png } from '../../src/testing/image-files';
import { scene } from '../../src/testing/synthetic';
import { engineWorker, expect, startApp, test } from '../support/app';
import { LOPSIDED_MODEL } from '../support/systems';

const PHOTO = { 'a.png': png(scene(32, 24)) };

function modelCalled(name) {
  const manifest = { ...JSON.parse(LOPSIDED_MODEL['model.json']), id: name, name };
  return { ...LOPSIDED_MODEL, 'model.json': JSON.stringify(manifest) };
}

const pinsOn = (page) => page.getByRole('list', { name: 'Pins' }).getByRole('listitem');

/** As a person does it: the page has changed by the second click. */
async function doubleClick(page, button, changed) {
  await button.hover();
  await page.mouse.down();
  await page.mouse.up();
  await changed();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

test('a double click adds or removes one pin or model, a removal can be undone, and notes last', async ({
  baseline: app,
  page,
}) => {
  await app.open(PHOTO);
  await app.openLab('Keep');
  const newNote = page.getByRole('textbox', { name: 'Note', exact: true });
  const notes = page.getByRole('textbox', { name: 'Note on' });
  const pins = pinsOn(page);
  await newNote.fill('first');
  await app.openLab('Look');
  await app.openLab('Keep');
  await expect(newNote).toHaveValue('first');

  await page.evaluate(() =>
    new MutationObserver(() => (window.saidSo ||= document.body.textContent.includes('Pinning…'))).observe(
      document.body,
      { subtree: true, childList: true, characterData: true },
    ),
  );
  await doubleClick(page, app.button('Pin'), () => expect(newNote).toHaveValue(''));
  await app.call('counters');
  await expect(app.button('Pin')).toBeVisible();
  await expect(pins).toHaveCount(1);
  expect(await page.evaluate(() => window.saidSo)).toBe(true);
  for (const note of ['second', 'third']) {
    await newNote.fill(note);
    await newNote.press('Enter');
    await expect(newNote).toHaveValue('');
  }

  const file = await app.download(() =>
    page.getByRole('button', { name: 'Save the case file' }).first().click(),
  );
  await notes.first().fill('edited');
  await app.open({ [file.name]: file.bytes });
  await expect(notes.first()).toHaveValue('edited');
  await expect(page.getByRole('status')).toContainText('The file’s note is: first');
  await app.button('Dismiss the notice').click();

  // The first removal brings the banner, so that the second leaves the next row's bin under the pointer.
  const bins = page.getByRole('button', { name: 'Remove the pin' });
  await bins.last().click();
  await expect(page.getByRole('status')).toHaveText('Removed the pin of a.png, frame 0.');
  await doubleClick(page, bins.first(), () => expect(pins).toHaveCount(1));
  await expect(app.call('set', { frame: 1 })).rejects.toThrow('no frame 1');
  await doubleClick(page, app.button('Dismiss'), () => expect(app.alert).toBeHidden());
  for (const count of [2, 3]) {
    await app.button('Undo').click();
    await expect(pins).toHaveCount(count);
  }
  await expect(app.button('Undo')).toBeHidden();

  const names = ['one', 'two', 'three'];
  for (const name of names) await app.open(modelCalled(name));
  await app.button('Models').click();
  await app.button('Remove three').click();
  await expect(app.pane('Output')).toContainText('Evlux, our weights');
  await doubleClick(page, app.button('Remove one'), () => expect(app.button('Remove one')).toBeHidden());
  for (const name of ['one', 'three']) {
    await app.button('Undo').click();
    await expect(app.button(`Remove ${name}`)).toBeVisible();
  }
  await expect(app.pane('Output')).toContainText('three, your weights');
  await app.call('set', { model: 'gain' });

  await app.openLab('Keep');
  await notes.last().fill('still typing');
  await page.reload();
  expect((await app.call('info')).models.slice(-3)).toEqual(names);
  await app.openLab('Keep');
  for (const [index, note] of ['edited', 'second', 'still typing'].entries())
    await expect(notes.nth(index)).toHaveValue(note);
  await pins.first().getByRole('button').first().click();
  await expect(page.getByRole('contentinfo')).toContainText('a.png · Excerpt');
});

test('a note edited in one tab outlasts its case file in another', async ({ baseline: app, page }) => {
  await app.open(PHOTO);
  await page.keyboard.press('n');
  const file = await app.download(() => page.getByRole('button', { name: 'Save the case file' }).click());
  const other = await startApp(await page.context().newPage());
  await page.getByRole('textbox', { name: 'Note on' }).fill('edited');
  await page.waitForFunction(() => !Object.keys(localStorage).some((key) => key.startsWith('evlux-note')));
  await other.open({ [file.name]: file.bytes });
  await other.openLab('Keep');
  await expect(other.page.getByRole('textbox', { name: 'Note on' })).toHaveValue('edited');
});

test('a score sheet shows its settings, says when they have changed, and outlasts a pin, whose frames keep their numbers', async ({
  baseline: app,
  page,
}) => {
  await app.open(PHOTO);
  await app.call('degrade', { stops: -4 });
  await app.call('set', { frame: 12, useEvents: false, windowLength: 2 });
  await page.keyboard.press('n');
  const pin = pinsOn(page).getByRole('button').first();
  await pin.waitFor();
  await app.open({ 'b.png': png(scene(24, 24, { seed: 2 })) });
  await app.call('degrade', { stops: -3, shutter: 3 });
  await app.openLab('Score');
  await app.button('Start scoring').click();
  const made = page.getByRole('region', { name: 'Scored with' });
  await expect(made.getByRole('definition')).toHaveText([
    'b.png',
    'Gain',
    'The model’s own',
    'Off, windowLength 2',
    'stops -3, shutter 3',
  ]);
  await app.call('set', { frame: 3, brightness: 0.2 });
  await expect(made).not.toContainText('Changed');
  await app.call('set', { useEvents: true });
  await app.call('degrade', { stops: -2 });
  await expect(made).toContainText('Changed since: Events, Degrade.');
  if (process.env.EVLUX_SCREENSHOTS) await page.screenshot({ path: test.info().outputPath('sheet.png') });

  await app.openLab('Keep');
  await pin.click();
  await expect(page.locator('[data-shown-frame]')).toContainText('12 / 14');
  await expect(page.getByRole('slider', { name: 'Frame' })).toHaveValue('12');
  expect(await app.call('info')).toMatchObject({ frames: 5, firstFrame: 10 });
  await expect(page).toHaveURL(/frame=12&.*degrade=stops:-4/);
  await app.openLab('Score');
  await expect(made).toContainText('Changed since: Recording, Degrade.');
  const worst = page.getByRole('list', { name: 'Worst frames' }).getByRole('button').first();
  await worst.click();
  await expect(page.getByRole('contentinfo')).toContainText('b.png');
  await expect(made).not.toContainText('Changed');

  await app.openLab('Keep');
  await pin.click();
  await expect(page.getByRole('contentinfo')).toContainText('Excerpt');
  await app.openLab('Score');
  await app.button('Start scoring').click();
  await expect(page.getByRole('heading', { name: '5 frames of 1 scene' })).toBeVisible();
  const { data } = Papa.parse((await app.download('Scores as CSV')).bytes.toString(), {
    header: true,
    dynamicTyping: true,
  });
  expect(data.map(({ frame, degradation }) => [frame, JSON.parse(degradation).stops])).toEqual(
    [10, 11, 12, 13, 14].map((frame) => [frame, -4]),
  );
  const [, frame] = /Frame (\d+)/.exec(await worst.textContent());
  await worst.click();
  await expect(page.locator('[data-shown-frame]')).toHaveAttribute('data-shown-frame', frame);
});

test('a full store and a panel that does not download are said on screen, and cost no recording', async ({
  baseline: app,
  page,
}) => {
  await app.open(PHOTO);
  await (await engineWorker(page)).evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('', 'QuotaExceededError');
    };
  });
  await app.open(LOPSIDED_MODEL);
  await expect(page.getByRole('status')).toContainText(
    'could not store the model Mine (its storage is full)',
  );
  await expect(page.getByRole('contentinfo')).toContainText('Work not stored');

  await page.route('**/DegradePanel-*.js', (route) => route.abort());
  await app.button('Degrade').click();
  await expect(app.alert).toContainText('The Degrade panel could not be downloaded');
  await expect(app.pane('Output')).toContainText('Mine, your weights');
  await expect(page.getByRole('contentinfo')).toContainText('a.png');
  await app.button('Models').click();
  await app.button('Remove Mine').click();
  await expect(page.getByRole('status')).toHaveText(['Removed the model Mine.']);
  await expect(page.getByRole('contentinfo')).not.toContainText('Work not stored');
});

test('the evlux command outlives any range, and isolates the page in every answer', async ({ request }) => {
  const icon = readFileSync('dist/icon.svg');
  for (const range of ['bytes=10-5', 'bytes=-5', 'bytes=0-99999999999999999999', 'bytes=0-1,4-5', 'lines']) {
    const response = await request.get('icon.svg', { headers: { range } });
    expect([response.status(), await response.body()], range).toEqual([200, icon]);
  }
  const part = await request.get('icon.svg', { headers: { range: 'bytes=2-9' } });
  expect([part.status(), await part.body()]).toEqual([206, icon.subarray(2, 10)]);
  const { etag } = (await request.get('sw.js')).headers();
  const unchanged = await request.get('sw.js', { headers: { 'if-none-match': etag } });
  expect(unchanged.status()).toBe(304);
  expect(unchanged.headers()).toMatchObject({
    'cross-origin-embedder-policy': 'require-corp',
    'content-security-policy': expect.stringContaining('default-src'),
  });
});

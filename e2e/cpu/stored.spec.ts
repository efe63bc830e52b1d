import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { largestDifference } from '../../src/testing/synthetic';
import { App, expect, test } from '../support/app';

// What release 0.4.1 left in a browser, and the picture that it showed for its pin. Never remake these.
const FOLDER = 'e2e/fixtures/release-0.4.1';
const released = JSON.parse(readFileSync(`${FOLDER}/browser.json`, 'utf8'));
const PINNED = Buffer.from(released.pinned.rgb, 'base64');

async function startWith(page, { databases, localStorage: items }) {
  await page.goto('./icon.svg');
  await page.evaluate(
    async ([json, stored]) => {
      const revive = (_, value) =>
        value?.base64 === undefined
          ? value
          : new Blob([Uint8Array.from(atob(value.base64), (c) => c.charCodeAt(0))]);
      for (const { name, version, store, keyPath, records } of JSON.parse(json, revive)) {
        const request = indexedDB.open(name, version);
        request.onupgradeneeded = () => {
          const created = request.result.createObjectStore(store, { keyPath });
          for (const record of records) created.put(record);
        };
        await new Promise((resolve) => (request.onsuccess = () => resolve(request.result.close())));
      }
      for (const [key, value] of Object.entries(stored)) localStorage.setItem(key, value);
    },
    [JSON.stringify(databases), items],
  );
  await page.goto('./');
  const app = new App(page);
  await app.call('info');
  return app;
}

async function expectPinnedCase(app) {
  await expect(app.pane('Output')).toContainText(/Mine, your weights.*B 0\.300 · 4 passes/);
  expect(largestDifference((await app.call('output')).rgb, PINNED)).toBe(0);
  expect((await app.call('metrics')).psnr).toBeCloseTo(released.pinned.psnr, 6);
  await app.openLab('Keep');
  await expect(app.page.getByRole('textbox', { name: /^Note on/ })).toHaveValue('Halo, 夜');
}

test('the model, settings and pin that release 0.4.1 stored open whole', async ({ page }) => {
  const app = await startWith(page, released);
  expect((await app.call('info')).model).toBe('mine');
  await expect
    .poll(() => page.url())
    .toContain(
      'B=0.3&recipe=match:gain,views:4&events=windowLength:0.5,threshold:3&view=output:wipe,clipping:true',
    );
  await app.call('set', { model: 'gain', brightness: 0.8 });
  await app.openLab('Keep');
  await page.getByRole('list', { name: 'Pins' }).getByRole('button').first().click();
  await expectPinnedCase(app);
});

test('its link and its case file open whole in another browser', async ({ page }) => {
  await page.goto(`./${released.link}`);
  const app = new App(page);
  expect((await app.call('info')).model).toBe('gamma');
  // The address is written again from what is on screen.
  await expect.poll(() => page.evaluate(() => `#${history.state}`)).toBe(released.link);
  await app.pick(`${FOLDER}/case.evlux`);
  await expectPinnedCase(app);
});

test('a model, a pin or settings that do not open say why, and the first two can be saved or removed', async ({
  page,
}) => {
  const broken = structuredClone(released);
  const recordOf = (name) => broken.databases.find(({ store }) => store === name).records[0];
  recordOf('models').manifest.stages = 'none';
  recordOf('pins').case.formatVersion = 2;
  broken.localStorage['evlux-settings'] = '{"formatVersion":2}';
  const app = await startWith(page, broken);
  await expect(page.getByRole('status')).toContainText(/stored settings.*later version/);

  const saveAndRemove = async (title, id, reason, member) => {
    const list = page.getByRole('region', { name: title });
    await expect(list).toContainText(reason);
    const members = unzipSync((await app.download(`Save ${id}`)).bytes);
    expect(Object.keys(members)).toEqual(['record.json', member.name]);
    expect(Buffer.from(members[member.name]).toString('base64')).toBe(member.base64);
    await app.button(`Remove ${id}`).click();
    await expect(list).toBeHidden();
  };
  await app.button('Models').click();
  await saveAndRemove('Models that do not open', 'mine', 'model.json is not valid', {
    name: 'mine.onnx',
    ...recordOf('models').files['mine.onnx'],
  });
  await app.openLab('Keep');
  await saveAndRemove('Pins that do not open', recordOf('pins').case.id, 'later version', {
    name: 'excerpt',
    ...recordOf('pins').excerpt,
  });
});

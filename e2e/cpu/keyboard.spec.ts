import { readFileSync } from 'node:fs';
import { png } from '../../src/testing/image-files';
import { onnx } from '../../src/testing/onnx-files';
import { scene } from '../../src/testing/synthetic';
import { expect, test } from '../support/app';

const PHOTO = { 'a.png': png(scene(32, 24)) };

test('a pin’s settings stay behind on stage, however fast the clicker, and on leaving', async ({
  baseline: app,
  page,
}) => {
  await app.open(PHOTO);
  await app.call('set', { model: 'gamma', brightness: 0.2 });
  for (const key of ['w', 'n']) await page.keyboard.press(key);
  await page.getByRole('list', { name: 'Pins' }).waitFor();
  await page.keyboard.press('w');
  await app.call('set', { model: 'gain', brightness: 0.6 });
  const expectOwnSettings = async (credit) => {
    await expect(page.getByRole('contentinfo')).toContainText(credit);
    await app.call('info');
    await expect(app.pane('Output')).toContainText('Gain, baseline B 0.600');
    await expect(page.getByRole('slider', { name: 'Wipe' })).toBeHidden();
  };
  await page.keyboard.press('p');
  // In one task, so that the pin cannot have opened between them.
  await page.evaluate(() => {
    for (const key of ['PageUp', 'PageDown'])
      document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
  });
  await expectOwnSettings('Trevor');
  await page.keyboard.press('PageUp');
  await expect(app.pane('Output')).toContainText('Gamma, baseline B 0.200');
  await expect(app.call('set', { frame: 1 })).rejects.toThrow('no frame 1');
  await page.keyboard.press('Escape');
  await expect(app.alert).toBeHidden();
  await app.button('Leave presenter mode').click();
  await page.getByLabel('Sample scene').selectOption('bright');
  await expectOwnSettings('Aitzol');
});

test('keys do what the help says, wherever the focus was left', async ({ baseline: app, page }) => {
  const key = (name) => page.keyboard.press(name);
  await app.open(PHOTO);
  await app.button('Degrade').click();
  const stops = page.getByRole('slider', { name: 'Exposure (stops)' });
  await expect(stops, 'not the sample’s −7').toHaveValue('-6');
  await stops.fill('-1');
  await expect(app.pane('Input')).toContainText(/degraded, −1 stop(?!s)/);
  await app.button('Reset').click();
  await expect(app.pane('Input')).toContainText('degraded, −6 stops');
  await key('Escape');
  await expect(page.getByRole('complementary')).toBeHidden();

  await page.getByLabel('Sample scene').focus();
  await key('d');
  await expect(app.pane('Output')).toContainText('|output − reference|');
  const models = page.getByRole('combobox', { name: 'Model' });
  await models.focus();
  for (const name of ['g', 's']) await key(name);
  await expect(app.pane('B sweep')).toHaveAttribute('aria-busy', 'false');
  await expect(models).toHaveValue('gain');
  await expect(page.getByRole('contentinfo')).toContainText('a.png');
  await key('Escape');

  await app.typeB(0.3);
  for (const name of ['ArrowUp', 'ArrowUp', 'ArrowDown']) await key(name);
  await expect(app.pane('Output')).toContainText('B 0.310');

  await app.call('set', { model: 'evlux' });
  await app.button('Play').click();
  await expect(page.locator('[data-shown-frame]')).not.toHaveAttribute('data-shown-frame', '0');
  await key('Escape');
  await expect(app.button('Play')).toBeVisible();
  await expect(app.pane('Output')).toHaveAttribute('data-freshness', 'current');

  await key('Control+k');
  for (const [word, first] of [
    ['ablation', 'Ablate the events'],
    ['csv', 'Lab: Score'],
  ]) {
    await page.getByPlaceholder('Find a command').fill(word);
    await expect(page.getByRole('dialog').getByRole('option').first()).toContainText(first);
  }
  await key('Escape');

  const graph = { 'my-net.onnx': readFileSync('e2e/fixtures/my-net.onnx') };
  const form = page.getByRole('dialog', { name: 'Add a model' });
  const nodes = [
    ['Neg', ['x'], 'negative'],
    ['Sqrt', ['negative'], 'y'],
  ];
  await expect(app.open({ 'bad.onnx': onnx({ nodes }) })).rejects.toThrow('needs its form');
  await form.getByLabel('Name').fill('');
  await form.getByLabel('Size multiple').fill('2.5');
  await key('Enter');
  await expect(app.alert).toHaveText(
    'Give the model a name. The size multiple must be a whole number from 1 to 256.',
  );
  if (process.env.EVLUX_SCREENSHOTS) await page.screenshot({ path: test.info().outputPath('form.png') });
  await form.getByLabel('Name').fill('Bad');
  await form.getByLabel('Size multiple').fill('1');
  await app.button('Add model').click();
  await expect(app.alert).toContainText('gave NaN');
  await app.button('Add model').blur();
  await key('Escape');
  await expect(form).toBeHidden();
  await expect(app.open(graph)).rejects.toThrow('needs its form');
  await form.getByLabel('Value range').press('Enter');
  await expect(app.pane('Output')).toContainText('my-net, your weights');
});

test.describe(() => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test('a phone has labelled buttons of 44 pixels', async ({ baseline: app, page }) => {
    for (const name of ['Open files', 'Open folder', 'Recording', 'Models', 'Degrade', 'Lab', 'Demo']) {
      const labelWidth = await app.button(name).evaluate((button) => {
        const label = document.createRange();
        label.selectNode(button.lastChild);
        return label.getBoundingClientRect().width;
      });
      expect(labelWidth, name).toBeGreaterThan(15);
    }
    for (const name of ['Previous', 'Play', 'Next'])
      await expect(page.getByRole('button').getByText(name, { exact: true })).toBeVisible();
    if (process.env.EVLUX_SCREENSHOTS) await page.screenshot({ path: test.info().outputPath('phone.png') });
    await app.openLab('Keep');
    await app.button('Pin').waitFor();
    const small = await page
      .locator('button, select')
      .evaluateAll((controls) =>
        controls
          .filter(
            ({ offsetWidth, offsetHeight }) => offsetWidth > 0 && Math.min(offsetWidth, offsetHeight) < 44,
          )
          .map(({ outerHTML }) => outerHTML),
      );
    expect(small).toEqual([]);
  });
});

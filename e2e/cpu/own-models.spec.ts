import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { npy } from '../../src/testing/array-files';
import { pack } from '../../src/testing/bytes';
import { png } from '../../src/testing/image-files';
import { ANY_IMAGE, onnx } from '../../src/testing/onnx-files';
import { largestDifference, paint, scene } from '../../src/testing/synthetic';
import { BUILT_IN_MODELS, expect, test } from '../support/app';

const fixture = (name) => readFileSync(`e2e/fixtures/${name}`);

async function addWithForm(app, files, choices = {}) {
  await expect(app.open(files)).rejects.toThrow('needs its form filled in');
  for (const [label, value] of Object.entries(choices)) await app.page.getByLabel(label).selectOption(value);
  await app.button('Add model').click();
}

test("the guide's model goes through the form, matches PyTorch, and comes back by its model.json", async ({
  baseline: app,
  page,
}) => {
  const pattern = fixture('pattern.rgb');
  const frame = paint(20, 12, (x, y) => pattern.subarray(3 * (21 * y + x)).subarray(0, 3));
  const expected = new Float32Array(new Uint8Array(fixture('my-net-output.f32')).buffer);
  const recording = {
    'a.png': png(frame),
    'a.npy': npy([
      [1000, 7, 4, 1],
      [2000, 0, 0, 1],
    ]),
  };
  const expectPyTorchOutput = async () => {
    await app.call('set', { model: 'my-net', brightness: 0.3 });
    expect(largestDifference((await app.call('rawOutput')).data, expected)).toBeLessThan(1e-5);
  };
  await app.open(recording);
  await app.pick('e2e/fixtures/my-net.onnx');
  const filled = {
    'Image input': 'image',
    'Event input': 'voxels',
    'B input': 'brightness',
    Bins: '5',
    'Size multiple': '2',
  };
  for (const [label, value] of Object.entries(filled))
    await expect(page.getByLabel(label)).toHaveValue(value);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await app.button('Add model').click();
  await expect(app.pane('Output')).toContainText('my-net, your weights');
  await expectPyTorchOutput();

  await page.reload();
  await app.open(recording);
  await expectPyTorchOutput();
  await app.button('Models').click();
  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Download model.json' }).click();
  const json = readFileSync(await (await download).path());
  await app.call('removeModel', 'my-net');
  await app.open({ 'my-net.onnx': fixture('my-net.onnx'), 'model.json': json, ...recording });
  expect(await app.call('info')).toMatchObject({ model: 'my-net', width: 20 });
  await expectPyTorchOutput();
});

test("PyTorch's newer exporter, which writes a data file, gives the same model", async ({
  baseline: app,
}) => {
  await app.open({ 'a.png': png(scene(20, 12)) });
  const outputs = [];
  for (const names of [['my-net.onnx'], ['dynamo.onnx', 'dynamo.onnx.data']]) {
    await addWithForm(app, {
      ...Object.fromEntries(names.map((name) => [name, fixture(name)])),
      'log.txt': 'Epoch 1 done',
    });
    await expect(app.pane('Output')).toContainText(`${names[0].replace('.onnx', '')}, your weights`);
    await expect(app.alert).toBeHidden();
    outputs.push((await app.call('rawOutput')).data);
  }
  expect(largestDifference(...outputs)).toBeLessThan(1e-6);
});

test('a fixed-size graph of the image alone, from −1 to 1 and with external data, works on any frame', async ({
  baseline: app,
}) => {
  const shape = [1, 3, 24, 32];
  const weights = { k: { shape: [3, 1, 1], location: 'net.onnx.data' } };
  const graph = {
    'net.onnx': onnx({ inputs: { x: shape }, output: shape, weights, nodes: [['Mul', ['x', 'k'], 'y']] }),
  };
  await expect(app.open(graph)).rejects.toThrow('net.onnx needs net.onnx.data');
  await app.open({ 'a.png': png(scene(75, 19)) });
  const input = await app.pixels('Input');
  await addWithForm(
    app,
    { ...graph, 'net.onnx.data': pack('f4', [-1, 1, -1]) },
    { 'Value range': '−1 to 1' },
  );
  await expect(app.pane('Output')).toContainText('3 tiles · mean matched · the network takes no B');
  await app.call('set', { match: 'none' });
  expect((await app.call('output')).rgb).toEqual(
    input.map((value, i) => (i % 3 === 1 ? value : 255 - value)),
  );
});

test('unsupported operators, wrong shapes and NaN are named, and nothing is added', async ({ app }) => {
  const halve = ['MaxPool', ['x'], 'half', { kernel_shape: [2, 2], strides: [2, 2] }];
  await app.open({ 'a.png': png(scene(20, 20)) });
  for (const [nodes, message] of [
    [[['SelectiveScan', ['x'], 'y']], /operator SelectiveScan/],
    [[halve, ['Relu', ['half'], 'y']], /gave 1×3×33×35 of float32 for an image of 1×3×66×70/],
    [[halve, ['Add', ['half', 'x'], 'y']], /failed on x 1×3×66×70/],
    [
      [
        ['Neg', ['x'], 'negative'],
        ['Sqrt', ['negative'], 'y'],
      ],
      /gave NaN/,
    ],
  ]) {
    await addWithForm(app, { 'bad.onnx': onnx({ nodes }) });
    await expect(app.page.getByRole('dialog').getByRole('alert')).toContainText(message);
    await app.button('Don’t add').click();
    await app.call('set', { brightness: 0.55 });
    expect(await app.call('info')).toMatchObject({ model: 'evlux', models: BUILT_IN_MODELS });
    expect((await app.call('metrics')).mean).toBeCloseTo(0.55, 2);
  }
});

test('a model.json may join graphs, choose between them by B, and claims no weights as ours', async ({
  baseline: app,
}) => {
  const stage = (graph, when) => ({
    graph,
    when,
    inputs: [{ name: 'x', value: 'image' }],
    outputs: [{ name: 'y', value: 'output' }],
  });
  const manifest = {
    formatVersion: 1,
    id: 'split',
    name: 'Split',
    provenance: { weights: 'ours', description: '' },
    stages: [stage('low.onnx', 'brightening'), stage('high.onnx', 'darkening')],
    output: 'output',
    recipe: { match: 'none' },
  };
  const times = (factor) =>
    onnx({
      inputs: { x: ANY_IMAGE },
      weights: { k: { values: [factor] } },
      nodes: [['Mul', ['x', 'k'], 'y']],
    });
  const files = {
    'low.onnx': times(2),
    'high.onnx': times(0.5),
    'a.png': png(paint(8, 8, () => [100, 100, 100])),
  };
  await app.open({ ...files, 'model.json': JSON.stringify({ ...manifest, id: 'see-net' }) });
  expect((await app.call('info')).model).toBe('see-net-yours');
  await app.open({ ...files, 'model.json': JSON.stringify(manifest) });
  await expect(app.pane('Output')).toContainText('Split, your weights');
  for (const [brightness, level] of [
    [0.6, 200],
    [0.2, 50],
  ]) {
    await app.call('set', { brightness });
    expect((await app.call('output')).rgb[0]).toBe(level);
  }
});

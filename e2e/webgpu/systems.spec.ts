import { npy } from '../../src/testing/array-files';
import { png } from '../../src/testing/image-files';
import { largestDifference, randomRows, scene } from '../../src/testing/synthetic';
import { expect, PAPER_SYSTEMS, startApp, test } from '../support/app';
import { expectTrainersColourGrid, LOPSIDED_MODEL, modelFiles } from '../support/systems';

const PAIR = {
  'a.png': png(scene(15, 13, { gain: 0.1 })),
  'a.npy': npy(randomRows(400, { width: 15, height: 13 })),
};

test.describe.configure({ timeout: 600_000 });

let apps;

test.beforeAll(async ({ browser }) => {
  apps = [];
  for (const backend of ['webgpu', 'cpu']) apps.push(await startApp(await browser.newPage(), { backend }));
  expect((await apps[0].call('info')).backend).toBe('webgpu');
});

test.afterEach(() => expect(apps[0].page.getByRole('status')).toBeHidden());

async function expectSameOutput(action) {
  const outputs = [];
  for (const app of apps) {
    await action(app);
    outputs.push((await app.call('rawOutput')).data);
  }
  expect(outputs[0].some((value) => value > 0.01)).toBe(true);
  expect(largestDifference(...outputs)).toBeLessThan(1e-4);
}

// Its 30 channels are among the counts that the runtime's usual layout gets wrong.
test("the colour grid on the GPU is the trainer's, and a convolution of it matches the CPU path's", async () => {
  const graph = {
    inputs: { voxels: [1, 30, 'height', 'width'] },
    weights: {
      first: { shape: [4, 30, 3, 3], values: Array.from({ length: 1080 }, (_, i) => Math.sin(i) / 9) },
      second: { shape: [3, 4, 1, 1], values: Array.from({ length: 12 }, (_, i) => Math.cos(i)) },
    },
    nodes: [
      ['Conv', ['voxels', 'first'], 'a', { pads: [1, 1, 1, 1] }],
      ['Conv', ['a', 'second'], 'y'],
    ],
  };
  await expectSameOutput(async (app) => {
    await app.open({
      ...modelFiles(graph, { events: { rule: 'colour', bins: 30, window: 'five' } }),
      ...PAIR,
    });
    await expectTrainersColourGrid(app, 'mine');
  });
  expect(largestDifference(await apps[0].pixels('Events'), await apps[1].pixels('Events'))).toBe(0);
});

// A software adapter takes up to a minute to compile each system's shaders.
test('llve-seg matches the CPU path within 1e-4', { tag: '@slow' }, () =>
  expectSameOutput(expectTrainersColourGrid),
);

for (const model of PAPER_SYSTEMS.filter((id) => id !== 'llve-seg')) {
  test(`${model} matches the CPU path within 1e-4`, { tag: '@slow' }, () =>
    expectSameOutput(async (app) => {
      await app.call('set', { model: 'gain' });
      await app.open(PAIR);
      await app.call('set', { model, views: 1, brightness: 0.4 });
    }),
  );
}

test('eight views match the CPU path', () =>
  expectSameOutput(async (app) => {
    await app.open({ ...LOPSIDED_MODEL, ...PAIR });
    await app.call('set', { views: 8 });
  }));

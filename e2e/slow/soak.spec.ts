import { png } from '../../src/testing/image-files';
import { seeRecording } from '../../src/testing/see-files';
import { scene } from '../../src/testing/synthetic';
import { engineWorker, expect, startApp, test } from '../support/app';
import { LOPSIDED_MODEL } from '../support/systems';

const RECORDINGS = [
  seeRecording('frame_event', { frames: 10 }).files,
  Object.fromEntries(
    Array.from({ length: 10 }, (_, shift) => [`${shift}.png`, png(scene(32, 24, { shift, gain: 0.1 }))]),
  ),
];
/** A software adapter would take hours over the default model. A small graph takes the same path. */
const MODELS = {
  cpu: ['evlux', 'refm', 'gain', 'llve-seg', 'mine'],
  webgpu: ['mine', 'gamma', 'mine', 'gain', 'mine'],
};

/** Counts the bitmaps that a pane has drawn and that are still open. */
function countBitmaps() {
  const open = new Set();
  const track = (value) => value instanceof ImageBitmap && open.add(new WeakRef(value));
  const drawImage = Reflect.get(CanvasRenderingContext2D.prototype, 'drawImage');
  const seen = new WeakSet();
  CanvasRenderingContext2D.prototype.drawImage = function (image, ...rest) {
    if (!seen.has(image)) track(image);
    seen.add(image);
    return drawImage.call(this, image, ...rest);
  };
  window.openBitmaps = () => {
    for (const each of open) if (!each.deref()?.width) open.delete(each);
    return open.size;
  };
}

/** The app counts every GPU buffer that is created, the runtime's included. */
function countDestroyedBuffers() {
  const destroy = Reflect.get(GPUBuffer.prototype, 'destroy');
  self.destroyedBuffers = 0;
  GPUBuffer.prototype.destroy = function () {
    self.destroyedBuffers++;
    return destroy.call(this);
  };
}

/** In MB, after a collection, with the memory behind typed arrays. */
async function heapsOf(page) {
  const devtools = await page.context().newCDPSession(page);
  const megabytes = ({ usedSize, backingStorageSize }) => (usedSize + backingStorageSize) / 1e6;
  const attached = new Promise((resolve) => devtools.once('Target.attachedToTarget', resolve));
  await devtools.send('Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart: false });
  const { sessionId } = await attached;
  const inWorker = async (method) => {
    const answered = new Promise((resolve) => devtools.once('Target.receivedMessageFromTarget', resolve));
    await devtools.send('Target.sendMessageToTarget', {
      sessionId,
      message: JSON.stringify({ id: 1, method }),
    });
    return JSON.parse((await answered).message).result;
  };
  await devtools.send('HeapProfiler.collectGarbage');
  await inWorker('HeapProfiler.collectGarbage');
  const heaps = {
    pageMb: megabytes(await devtools.send('Runtime.getHeapUsage')),
    workerMb: megabytes(await inWorker('Runtime.getHeapUsage')),
  };
  await devtools.detach();
  return heaps;
}

// A software adapter also composites the page, at a cost that grows with its area.
test.use({ viewport: { width: 240, height: 200 } });

for (const [backend, models] of Object.entries(MODELS)) {
  test(`5,000 moves of B, 500 frame steps and 50 changes leave everything level on ${backend}`, async ({
    page,
  }) => {
    test.setTimeout(1_800_000);
    await page.addInitScript(countBitmaps);
    const app = await startApp(page, { backend });
    const worker = await engineWorker(page);
    await worker.evaluate(countDestroyedBuffers);
    await app.open({ ...LOPSIDED_MODEL, ...RECORDINGS[0] });
    const tenChanges = async (movesAFrame) => {
      for (let change = 0; change < 10; change++) {
        await app.open(RECORDINGS[change % 2]);
        await page.evaluate(
          async ([model, moves]) => {
            for (let frame = 0; frame < 10; frame++) {
              await window.evlux.set({ model, frame });
              for (let move = 0; move < moves; move++)
                await window.evlux.set({ brightness: 0.1 + 0.07 * move });
            }
          },
          [models[change % 5], movesAFrame],
        );
      }
      await expect(app.readout('Achieved mean')).toHaveText(/\d/);
      const { buffersCreated = 0, buffersInUse = 0, openGraphs, pictures } = await app.call('counters');
      const [bitmaps, liveBuffers] = [
        await page.evaluate(() => window.openBitmaps()),
        buffersCreated - (await worker.evaluate(() => self.destroyedBuffers)),
      ];
      const level = { buffersInUse, liveBuffers, openGraphs, pictures, bitmaps, ...(await heapsOf(page)) };
      console.log(`    ${JSON.stringify(level)}`);
      return level;
    };
    const levels = [await tenChanges(3)];
    for (let round = 0; round < 5; round++) levels.push(await tenChanges(10));

    const [{ pageMb, workerMb, ...counts }, last] = [levels[0], levels[5]];
    expect(last).toMatchObject(counts);
    expect(last.pageMb).toBeLessThan(1.2 * pageMb);
    expect(last.workerMb).toBeLessThan(1.05 * workerMb);
  });
}

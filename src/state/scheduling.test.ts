import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { Cancelled } from '../contract/task';
import { NOMINAL_INTERVAL_US } from '../formats/recording';
import { startPage } from '../testing/page';
import { adjustDegradation } from './degrading';
import { openAddress } from './demo/address';
import { openFiles } from './dropping';
import { pause, togglePlay } from './playback';
import { evlux } from './scripting';
import { change } from './settings';
import { detach, useStore } from './store';

const pass = (ms = 0) => vi.advanceTimersByTimeAsync(ms);
const state = () => useStore.getState();
const file = (path) => [{ path, blob: new Blob() }];
const outcome = (promise) =>
  promise.then(
    () => 'done',
    (error) => error.message,
  );
let page;
const methods = () => page.calls.map(({ method }) => method);

beforeEach(async () => {
  vi.useFakeTimers();
  page = await startPage();
  await openFiles(file('a.png'));
  await pass(1000);
  page.calls.length = 0;
});
afterEach(() => vi.useRealTimers().restoreAllMocks());

describe('scheduling', () => {
  test('a move of B is one call, and scores follow once the slider rests', async () => {
    await change({ brightness: 0.2 });
    await pass(30);
    await change({ brightness: 0.3 });
    expect(methods()).toEqual(['render', 'render']);
    await pass(100);
    expect(methods().slice(2)).toEqual(['measure']);
    expect(state().measurement.of).toBe(state().output);
  });

  test('of the moves made during a render, only the newest is drawn, and nothing is current until then', async () => {
    const [first, second] = [page.hold('render'), page.hold('render')];
    const moves = [change({ brightness: 0.1 })];
    await pass();
    moves.push(...[0.2, 0.3, 0.4].map((brightness) => change({ brightness })));
    first.resolve();
    await pass();
    expect([state().output.brightness, state().freshness]).toEqual([0.1, 'updating']);
    second.resolve();
    await Promise.all(moves);
    expect(page.argsOf('render').map(([{ brightness }]) => brightness)).toEqual([0.1, 0.4]);
    expect(state().freshness).toBe('current');
  });

  test('a preview is finished when the slider rests, and never stands in for a whole request', async () => {
    await change({ brightness: 0.2 }, { isPreview: true });
    expect(state().freshness).toBe('preview');
    await pass(300);
    expect(state().freshness).toBe('current');
    await Promise.all([change({ brightness: 0.3 }), change({ brightness: 0.4 }, { isPreview: true })]);
    expect(state().output).toEqual({ brightness: 0.4, isPreview: false });
  });

  test('a long render gives way to another frame, but not to another B', async () => {
    const long = page.hold('render');
    const asked = [change({ frame: 1 })];
    await pass();
    page.lives[0].notify({ progress: { label: 'Downloading', fraction: 0 } });
    asked.push(change({ brightness: 0.2 }));
    expect(methods()).not.toContain('cancel');
    asked.push(change({ frame: 2 }));
    expect(methods()).toContain('cancel');
    page.lives[0].notify({ progress: undefined });
    long.reject(new Cancelled());
    await Promise.all(asked);
    expect(state()).toMatchObject({ input: { frame: 2 }, freshness: 'current', error: undefined });
  });

  test('Cancel stops the waiting render too', async () => {
    const long = page.hold('render');
    const first = outcome(change({ frame: 1 }));
    await pass();
    page.lives[0].notify({ progress: { label: 'Restoring' } });
    const second = outcome(change({ brightness: 0.2 }));
    page.renderer.cancel();
    long.reject(new Cancelled());
    expect([await first, await second]).toEqual(['Cancelled.', 'Cancelled.']);
    expect([page.argsOf('render').length, state().freshness, state().error]).toEqual([
      1,
      'stopped',
      undefined,
    ]);
  });

  test('a failure is shown, and a read tries the frame again', async () => {
    page.hold('render').reject(new Error('It broke.'));
    await expect(evlux.set({ frame: 1 })).rejects.toThrow('It broke.');
    expect(state()).toMatchObject({ freshness: 'stopped', error: 'It broke.' });
    expect(await evlux.metrics()).toEqual({ mean: 0.5 });
    expect([state().input.frame, state().error]).toEqual([1, undefined]);
  });
});

describe('recovery', () => {
  const lose = async (kind) => {
    page.lives.at(-1).lose({ kind, detail: 'test' });
    await pass();
  };

  test('a lost render is done again on a new engine, which gets the recording and the unsaved models first', async () => {
    useStore.setState({ engine: { ...state().engine, unsaved: [{ id: 'mine' }] } });
    page.hold('render');
    const asked = change({ frame: 4 });
    await pass();
    await lose('crashed');
    await asked;
    expect(page.calls.map(({ method, life }) => `${method} ${life}`)).toEqual([
      'render 0',
      'open 1',
      'render 1',
    ]);
    expect(page.lives[1].options.unsaved).toEqual([{ id: 'mine' }]);
    expect(state()).toMatchObject({
      input: { frame: 4 },
      freshness: 'current',
      notice: expect.stringContaining('crashed'),
    });
  });

  test('a loss at rest brings the picture back, and the second loss of the GPU goes to the CPU', async () => {
    await lose('gpu');
    expect(methods()).toEqual(['open', 'render']);
    await lose('gpu');
    expect(page.lives.map(({ options }) => options.backend)).toEqual(['auto', 'auto', 'failed']);
  });

  test('silence counts as a freeze only after 30 seconds', async () => {
    page.hold('render');
    const asked = change({ frame: 1 });
    await pass(30_000);
    expect(page.lives).toHaveLength(1);
    await pass(1000);
    await asked;
    expect(state().notice).toContain('A run froze');
  });

  test('work that kills three engines is given up, and other work goes on', async () => {
    for (let count = 0; count < 3; count++) page.hold('render');
    const asked = outcome(change({ frame: 1 }));
    await pass();
    for (let count = 0; count < 3; count++) await lose('crashed');
    expect(await asked).toContain('stopped 3 times');
    await change({ frame: 2 });
    expect(state()).toMatchObject({ input: { frame: 2 }, freshness: 'current' });
  });

  test('Degrade’s sliders work after a call that failed before its turn', async () => {
    vi.spyOn(page.client, 'inTurn').mockRejectedValueOnce(new Error('The engine stopped.'));
    await expect(adjustDegradation({ stops: -2 })).rejects.toThrow('stopped');
    page.hold('degrade').reject(new Error('It broke.'));
    await expect(adjustDegradation({ stops: -2 })).rejects.toThrow('It broke.');
    await Promise.all([adjustDegradation({ stops: -3 }), adjustDegradation({ stops: -4 })]);
    expect(page.argsOf('degrade').map(([, { degradation }]) => degradation.stops)).toEqual([-2, -4]);
  });
});

describe('drops', () => {
  const opened = () => page.argsOf('open').map(([, { files }]) => files[0].path);

  test('a new one cancels the one being opened and those that wait', async () => {
    const slow = page.hold('open');
    const drops = [outcome(openFiles(file('slow.h5')))];
    await pass();
    drops.push(outcome(openFiles(file('second.png'))), outcome(openFiles(file('third.png'))));
    expect(methods()).toContain('cancel');
    slow.reject(new Cancelled());
    expect(await Promise.all(drops)).toEqual(['Cancelled.', 'Cancelled.', 'done']);
    expect([opened(), state().error]).toEqual([['slow.h5', 'third.png'], undefined]);
  });

  describe.each([
    ['link', () => openAddress('http://127.0.0.1/#sample=bright&model=gain&B=0.4&v=1')],
    ['case file', () => openFiles(file('a.evlux'))],
  ])('the stalled sample of a %s', (_, start) => {
    test.each([
      ['a drop', () => openFiles(file('b.png')), ['b.png']],
      ['Cancel', () => page.renderer.cancel(), []],
    ])('gives way to %s', async (_by, interrupt, expected) => {
      vi.spyOn(console, 'warn').mockReturnValue();
      vi.spyOn(globalThis, 'fetch').mockImplementationOnce(
        (_url, { signal }) => new Promise((_resolve, reject) => signal.addEventListener('abort', reject)),
      );
      page.hold('openCaseFile').resolve({ case: { origin: { sample: 'dark' }, settings: {} } });
      const stalled = outcome(start());
      await pass(1000);
      expect(state().progress.label).toBe('Downloading the sample');
      await interrupt();
      expect([await stalled, opened(), state().progress]).toEqual(['Cancelled.', expected, undefined]);
    });
  });

  test('a model leaves the recording that is being opened alone', async () => {
    const slow = page.hold('open');
    const drop = outcome(openFiles(file('slow.h5')));
    await pass();
    const model = openFiles(file('weights.pth'));
    slow.resolve();
    await model;
    expect([await drop, methods().includes('cancel')]).toEqual(['done', false]);
  });
});

test.each([
  [{ brigthness: 0.3, frame: 2 }, 'There is no setting "brigthness"'],
  [{ useEvents: 'false', frame: 2 }, 'useEvents must be true or false'],
])('evlux.set(%j) is refused whole', async (patch, message) => {
  await expect(evlux.set(patch)).rejects.toThrow(message);
  expect([state().settings.frame, methods()]).toEqual([0, []]);
});

test('evlux.set numbers an excerpt’s frames as the timeline does', async () => {
  useStore.setState({ excerpted: { pin: 'a', first: 10 } });
  await evlux.set({ frame: 12 });
  expect(state().input.frame).toBe(2);
  for (const frame of [2, 20]) await expect(evlux.set({ frame })).rejects.toThrow('from 10 to 19');
});

test('a control’s failure goes on screen, whatever the action did with it', async () => {
  detach(Promise.reject(new Error('The clipboard is locked.')));
  await pass();
  expect(state().error).toBe('The clipboard is locked.');
});

test.each([
  [false, 0.85, 1.1],
  [true, 0.35, 0.45],
])(
  'with frames that take 2.5 intervals and every frame %s, playback goes from %f to %f of real time',
  async (playsEveryFrame, least, most) => {
    useStore.setState({ playsEveryFrame, recording: { ...state().recording, positions: 1000 } });
    const renders = Array.from({ length: 60 }, () => page.hold('render'));
    const playing = togglePlay();
    for (const render of renders.slice(0, 40)) {
      await pass(2.5 * (NOMINAL_INTERVAL_US / 1000));
      render.resolve();
    }
    expect(state().settings.frame / 100).toBeGreaterThan(least);
    expect(state().settings.frame / 100).toBeLessThan(most);
    pause();
    for (const render of renders) render.resolve();
    await pass(1000);
    await playing;
  },
);

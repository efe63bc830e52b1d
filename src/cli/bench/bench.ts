/** `evlux bench`. docs/performance.md gives its method. */
import { median } from '../../contract/median';
import { DEFAULT_SETTINGS, type Settings } from '../../contract/settings';
import { UNWATCHED } from '../../contract/task';
import type { Engine } from '../../engine/engine';
import type { Result } from '../../engine/restorer';
import type { Recording } from '../../formats/recording';
import type { Size } from '../../imaging/frame';
import { EXIT } from '../exit';
import type { RuntimeOptions } from '../options';
import { engineOn, startEngine } from '../platform';
import { say } from '../terminal';
import { benchScene } from './scene';

export interface BenchOptions extends RuntimeOptions {
  backend: 'cpu' | 'webgpu';
  json?: boolean;
}

const USUAL = { width: 346, height: 260 };
const WIDE = { width: 1280, height: 720 };
/** An emulated GPU takes minutes over the other networks at the usual size. */
const SMALL = { width: 45, height: 30 };
const WARM_UP = 3;
const ROUNDS = 12;
/** In 8-bit levels, between the two back ends. */
const LARGEST_DIFFERENCE = 1;

function restore(engine: Engine, scene: Recording, changes: Partial<Settings>): Promise<Result> {
  return engine.restorer.restore(scene, { ...DEFAULT_SETTINGS, ...changes }, UNWATCHED);
}

async function timed(
  engine: Engine,
  scene: Recording,
  changes: Partial<Settings>,
): Promise<{ ms: number; dispatches: number }> {
  const dispatches = (): number => engine.backend.counters?.dispatches ?? 0;
  const [began, before] = [performance.now(), dispatches()];
  await restore(engine, scene, changes);
  await engine.backend.idle();
  return { ms: performance.now() - began, dispatches: dispatches() - before };
}

/** Of the default model. It must run first, since shaders are counted from the start. */
async function countsOf(engine: Engine): Promise<Record<string, number>> {
  const scene = benchScene(USUAL, 4);
  await timed(engine, scene, { frame: 1 });
  const shaders = engine.backend.counters?.pipelinesCreated ?? 0;
  const frameDispatches = (await timed(engine, scene, { frame: 2 })).dispatches;
  const moveDispatches = (await timed(engine, scene, { frame: 2, brightness: 0.3 })).dispatches;
  return { moveDispatches, frameDispatches, shaders };
}

/** Frames and moves take turns, so that a machine which slows down slows them alike. */
async function mediansAt(engine: Engine, size: Size, rounds: number): Promise<number[]> {
  const scene = benchScene(size, WARM_UP + rounds + 1);
  const times: number[][] = [];
  for (let frame = 0; frame < WARM_UP + rounds; frame++) {
    const pass = await timed(engine, scene, { frame });
    times.push([pass.ms, (await timed(engine, scene, { frame, brightness: 0.3 })).ms]);
  }
  return [0, 1].map((column) => median(times.slice(WARM_UP).map((round) => round[column])));
}

async function timesOf(engine: Engine): Promise<Record<string, number>> {
  const [frameMs, moveMs] = await mediansAt(engine, USUAL, ROUNDS);
  const [wideMs] = await mediansAt(engine, WIDE, ROUNDS / 3);
  return { moveMs, frameMs, wideFramesPerSecond: 1000 / wideMs };
}

/** For each model, the largest difference between the two back ends' pictures. */
async function parityOf(gpu: Engine, cpu: Engine): Promise<Record<string, number>> {
  const parity: Record<string, number> = {};
  for (const { id: model } of cpu.models().models) {
    say(`Checking ${model}`);
    const size = gpu.backend.isSoftware && model !== DEFAULT_SETTINGS.model ? SMALL : USUAL;
    const scene = benchScene(size, 5);
    const pixelsOn = async (engine: Engine): Promise<ArrayLike<number>> =>
      (await (await restore(engine, scene, { model, frame: 2 })).output.read()).rgba;
    const [given, expected] = [await pixelsOn(gpu), await pixelsOn(cpu)];
    parity[model] = Array.from(given).reduce(
      (most, level, i) => Math.max(most, Math.abs(level - expected[i])),
      0,
    );
  }
  return parity;
}

const LABELS: Record<string, string> = {
  moveDispatches: 'Dispatches for a move of B',
  frameDispatches: 'Dispatches for a frame',
  shaders: 'Shaders',
  moveMs: 'A move of B at 346 × 260, in ms',
  frameMs: 'A frame at 346 × 260, in ms',
  wideFramesPerSecond: 'Frames a second at 1280 × 720',
};

export async function bench(options: BenchOptions): Promise<void> {
  const cpu = await startEngine(options);
  const faults: string[] = [];
  const engine =
    options.backend === 'cpu'
      ? cpu
      : engineOn(await (await import('./dawn')).dawnBackend((fault) => faults.push(fault)));
  const { kind, detail, isSoftware } = engine.backend;
  if (isSoftware) say(`${detail} is an emulated GPU. Its times would say nothing, so none are taken.`);
  const figures = {
    ...(engine !== cpu && (await countsOf(engine))),
    ...(!isSoftware && (await timesOf(engine))),
  };
  const parity = engine === cpu ? {} : await parityOf(engine, cpu);
  const lines = [
    detail,
    ...Object.entries(figures).map(([name, value]) => `${LABELS[name]}: ${Number(value.toFixed(1))}`),
    ...Object.entries(parity).map(([model, levels]) => `${model}: within ${levels} of 255 of the CPU`),
  ];
  const text = options.json
    ? JSON.stringify({ backend: kind, device: detail, ...figures, parity })
    : lines.join('\n');
  for (const [model, levels] of Object.entries(parity))
    if (levels > LARGEST_DIFFERENCE) faults.push(`${model} differs from the CPU by ${levels} levels.`);
  for (const fault of faults) say(`evlux: ${fault}`);
  // Dawn's device keeps Node running.
  process.stdout.write(`${text}\n`, () => process.exit(faults.length > 0 ? EXIT.failed : 0));
}

/** `evlux bench`. docs/performance.md gives its method. */
import type { Trial } from '../../backends/tuning';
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
  await engine.tune(scene, DEFAULT_SETTINGS, UNWATCHED);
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

/** The largest difference between the two back ends' pictures. */
async function differenceOf(engines: Engine[], scene: Recording, model: string): Promise<number> {
  const pictures: Uint8Array[] = [];
  for (const engine of engines)
    pictures.push((await (await restore(engine, scene, { model, frame: 2 })).output.read()).rgba);
  return pictures[0].reduce((most, level, i) => Math.max(most, Math.abs(level - pictures[1][i])), 0);
}

async function parityOf(gpu: Engine, cpu: Engine): Promise<Record<string, number>> {
  const parity: Record<string, number> = {};
  for (const { id: model } of cpu.models().models) {
    say(`Checking ${model}`);
    const size = gpu.backend.isSoftware && model !== DEFAULT_SETTINGS.model ? SMALL : USUAL;
    parity[model] = await differenceOf([gpu, cpu], benchScene(size, 5), model);
  }
  return parity;
}

/** Graph capture and fp16 are tried on one frame, and those that pass then restore another. */
async function tunedParityOf(gpu: Engine, cpu: Engine): Promise<{ trials: Trial[]; difference: number }> {
  say('Checking graph capture and fp16');
  const scene = benchScene(USUAL, 5);
  const trials = await gpu.tune(scene, DEFAULT_SETTINGS, UNWATCHED, true);
  return { trials, difference: await differenceOf([gpu, cpu], scene, DEFAULT_SETTINGS.model) };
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
  const tuned = engine === cpu ? undefined : await tunedParityOf(engine, cpu);
  const differences = Object.entries({ ...parity, ...(tuned && { 'evlux, tuned': tuned.difference }) });
  const lines = [
    detail,
    ...Object.entries(figures).map(([name, value]) => `${LABELS[name]}: ${Number(value.toFixed(1))}`),
    ...(tuned?.trials ?? []).map(
      ({ graph, way, passes }) => `${graph}, ${way}: ${passes ? 'passes' : 'stays off'}`,
    ),
    ...differences.map(([model, levels]) => `${model}: within ${levels} of 255 of the CPU`),
  ];
  const text = options.json
    ? JSON.stringify({ backend: kind, device: detail, ...figures, parity, tuned })
    : lines.join('\n');
  for (const [model, levels] of differences)
    if (levels > LARGEST_DIFFERENCE) faults.push(`${model} differs from the CPU by ${levels} levels.`);
  for (const fault of faults) say(`evlux: ${fault}`);
  // Dawn's device keeps Node running.
  process.stdout.write(`${text}\n`, () => process.exit(faults.length > 0 ? EXIT.failed : 0));
}

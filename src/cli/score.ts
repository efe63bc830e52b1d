import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import type { Degradation } from '../contract/degradation';
import { readsEvents } from '../contract/event-origin';
import { ablationsOf, type Method } from '../contract/jobs';
import { DEFAULT_SETTINGS, type RestoreSettings } from '../contract/settings';
import { UNWATCHED } from '../contract/task';
import type { Engine } from '../engine/engine';
import { type DescribedSheet, scoresCsv, scoresJson } from '../engine/exports/score-files';
import { degradedPairs } from '../engine/jobs/degraded-pairs';
import type { FrameChoice } from '../engine/jobs/each-frame';
import { scoring } from '../engine/jobs/scoring';
import { isPairedFolder } from '../formats/folders/references';
import { METRIC_IDS, METRICS, type MetricId, metricsWith } from '../metrics/list';
import { measuredMetrics } from '../metrics/sheet';
import { TABLE_FORMATS } from '../metrics/table-text';
import { kindsOf, TABLE_KINDS, type Table, tableOf, usualColumns } from '../metrics/tables';
import { EXIT, UsageError } from './exit';
import { digestOf, identityOf, listFiles, writeWhole } from './files';
import { helperCount, runHelpers } from './helpers';
import { pairsOfFiles, WITHOUT_REFERENCES } from './inputs';
import { Journal } from './journal';
import { loadLpips } from './lpips-weights';
import { type Added, addModel, addResults } from './methods';
import { isInShard, type RunOptions, settingsOf } from './options';
import { startEngine } from './platform';
import { Progress, printable, say } from './terminal';

export interface ScoreOptions extends RunOptions {
  model?: string[];
  results?: string[];
  metric?: string[];
  json?: boolean;
  out?: string;
  every: number;
  ablate?: boolean;
  degrade?: Degradation;
  weights?: string;
  fetch?: boolean;
}

const TABLE_FILES = TABLE_KINDS.flatMap((kind) =>
  Object.keys(TABLE_FORMATS).map((extension) => `${kind}.${extension}`),
);
/** What --out receives, which may be the data set's own folder. */
const WRITTEN = ['journal', 'scores.csv', 'scores.json', ...TABLE_FILES];

async function addMethods(engine: Engine, { model, results = [], form }: ScoreOptions): Promise<Added[]> {
  const added: Added[] = [];
  for (const given of new Set(model ?? (results.length > 0 ? [] : [DEFAULT_SETTINGS.model]))) {
    const own = await addModel(engine, given, form);
    if (added.some(({ id }) => id === own.id))
      throw new UsageError(`Two of the models have the id "${own.id}". Change one in its model.json.`);
    added.push(own);
  }
  return [...added, ...(await addResults(engine, results))];
}

function requestsOf(engine: Engine, added: Added[], options: ScoreOptions): RestoreSettings[] {
  const requests = added.map(({ id }) => settingsOf(options, id));
  if (!options.ablate) return requests;
  if (added.length > 1 || !readsEvents(engine.library.summary(added[0].id)))
    throw new UsageError('--ablate takes one model, which has to read events.');
  return ablationsOf(requests[0]);
}

function tableWith(sheet: DescribedSheet, kind: Parameters<typeof tableOf>[1], named: string[]): Table {
  const isShown = (id: MetricId): boolean => named.includes(id) || usualColumns(sheet).includes(id);
  return tableOf(sheet, kind, measuredMetrics(sheet).filter(isShown));
}

function writeSheet(sheet: DescribedSheet, out: string, named: string[]): void {
  writeWhole(join(out, 'scores.csv'), scoresCsv(sheet));
  writeWhole(join(out, 'scores.json'), scoresJson(sheet));
  // A table of an earlier run would pass for this one's.
  for (const name of TABLE_FILES) rmSync(join(out, name), { force: true });
  for (const kind of kindsOf(sheet)) {
    const table = tableWith(sheet, kind, named);
    for (const [extension, { write }] of Object.entries(TABLE_FORMATS))
      writeWhole(join(out, `${kind}.${extension}`), write(table));
  }
}

/** Without --out, the helpers meet in a temporary folder. */
async function journalAfterHelpers(count: number, identity: string, options: ScoreOptions): Promise<Journal> {
  const { out, shard } = options;
  if (count === 0) return new Journal(out, identity, shard);
  const folder = out ?? mkdtempSync(join(tmpdir(), 'evlux-'));
  await runHelpers(count, 'Scoring', options, folder);
  if (out === undefined) process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return new Journal(folder, identity);
}

export async function score(inputs: string[], options: ScoreOptions): Promise<void> {
  const { out, shard, every, metric: named = [], choose, results = [], degrade: degradation } = options;
  const unknown = named.find((id) => !(id in METRICS));
  if (unknown !== undefined)
    throw new UsageError(`There is no metric "${unknown}". Choose from ${METRIC_IDS.join(', ')}.`);
  if (shard && out === undefined) throw new UsageError('--shard needs --out, where the shards meet.');
  const written = out === undefined ? [] : [out, ...WRITTEN.map((name) => join(out, name))];
  // Results may lie within the data set, and are then none of its scenes.
  const files = listFiles(inputs, ...written, ...results.filter((path) => !isPairedFolder(basename(path))));
  const engine = await startEngine(options);
  const added = await addMethods(engine, options);
  const metrics = metricsWith(named);
  await loadLpips(
    engine.lpips,
    metrics.flatMap((id) => METRICS[id].network ?? []),
    options,
  );
  const spec = { scope: 'dataset' as const, requests: requestsOf(engine, added, options), metrics, every };
  const identity = digestOf([VERSION, identityOf(files), added, spec, choose, degradation]);
  const journal = await journalAfterHelpers(helperCount(files, options), identity, options);

  const planned: [take: string, frame: number][] = [];
  const isLeft: FrameChoice = ({ pair }, frame, place, count) => {
    if (!isInShard(place, count, shard)) return false;
    planned.push([pair.label, frame]);
    return journal.rowsOf(pair.label, frame) === undefined;
  };
  const progress = new Progress('Scoring');
  const listing = pairsOfFiles(files, { ...(degradation && WITHOUT_REFERENCES), ...choose }, !degradation);
  const pairs = degradation ? degradedPairs(listing, degradation, engine.backend, UNWATCHED) : listing;
  let methods: Method[] = [];
  for await (const update of scoring(engine, pairs, spec, UNWATCHED, isLeft)) {
    methods = update.methods ?? methods;
    if (update.rows) journal.add(update.rows);
    progress.follow(update);
  }
  const { skipped, notes } = progress;
  if (skipped.length > 0) process.exitCode = EXIT.incomplete;
  if (shard)
    return say(`Shard ${shard.index} of ${shard.count} is in ${out}. Run this without --shard to merge.`);

  const rows = planned.flatMap((key) => journal.rowsOf(...key) ?? []);
  if (rows.length === 0) throw new Error('No frame could be scored.');
  const source = { inputs, corrections: choose };
  const sheet = { methods, metrics, rows, every, source, degradation, skipped, notes, isFinished: true };
  for (const id of named)
    if (!measuredMetrics(sheet).some((each) => each === id))
      progress.follow({ note: `There is no ${id}, which needs consecutive frames of a sequence.` });
  if (out !== undefined) writeSheet(sheet, out, named);
  const shown = kindsOf(sheet).filter(
    (kind) => kind === 'mappings' || (kind === 'differences' && options.ablate),
  );
  const tables = (): string =>
    shown.map((kind) => TABLE_FORMATS.md.write(tableWith(sheet, kind, named))).join('\n');
  process.stdout.write(options.json ? scoresJson(sheet) : printable(tables()));
}

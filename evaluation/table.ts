/** The table of docs/systems.md, from each model's scores.json. */
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { parseManifest } from '../src/models/manifest';
import { stagesFor } from '../src/models/stages';
import { scoreEveryFourthFrame, scoreKodak, scorePairs } from './scores';
import { DARKENED, MILDLY_DARKENED } from './sets';

export const PAGE = 'docs/systems.md';
const NETWORKS = 'evlux see-net event-scam event-restormer event-fuse evlcd refm see-splitnet llve-seg'.split(
  ' ',
);
export const IDS = [...NETWORKS, 'curve', 'gain', 'gamma'];
const PAIR_SETS = ['LOL', 'under-exposed Empa', 'over-exposed Empa'];
const SETS = [...PAIR_SETS, 'mild Kodak24', 'darkened Kodak24', 'darkened Vid4'];
const HEADINGS = [
  'System',
  'Parameters (M)',
  'GFLOP',
  'Passes',
  'LOL eval15',
  'Empa, under',
  'Empa, over',
  'Mild Kodak24',
  'Darkened Kodak24',
  'Darkened Vid4',
  'Events add',
];
const ABLATED = [0.01];

const manifestOf = (model) => parseManifest(JSON.parse(readFileSync(`models/${model}/model.json`, 'utf8')));

/** Of what decides a model's pictures. The trainer's tests hold its graphs to these weights. */
export function fingerprintOf(model) {
  const { events, recipe, range, sizeMultiple } = manifestOf(model);
  const digest = createHash('sha256').update(JSON.stringify({ events, recipe, range, sizeMultiple }));
  const weights = `models/${model}/weights.pt`;
  if (existsSync(weights)) digest.update(readFileSync(weights));
  return digest.digest('hex').slice(0, 16);
}

export function recordOf(model) {
  const path = `models/${model}/scores.json`;
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
}

export async function measure(model) {
  const scores = {};
  for (const name of PAIR_SETS) scores[name] = await scorePairs(name, model);
  scores['mild Kodak24'] = await scoreKodak(model, MILDLY_DARKENED, 'own');
  scores['darkened Kodak24'] = await scoreKodak(model, DARKENED, 'own');
  const { events } = manifestOf(model);
  if (!events || events.rule === 'colour') scores['darkened Vid4'] = await scoreEveryFourthFrame(model);
  const [own, none] = !events
    ? []
    : events.rule === 'colour'
      ? [scores['darkened Vid4'], await scoreEveryFourthFrame(model, '--no-events')]
      : [await scoreKodak(model, ABLATED, 'own'), await scoreKodak(model, ABLATED, 'none')];
  const { parameters, passes } = scores.LOL;
  const rounded = ([name, { psnr, ssim }]) => [
    name,
    { psnr: Number(psnr.toFixed(4)), ssim: Number(ssim.toFixed(5)) },
  ];
  return {
    fingerprint: fingerprintOf(model),
    parameters,
    passes,
    scores: Object.fromEntries(Object.entries(scores).map(rounded)),
    eventsAdd: own && Number((own.psnr - none.psnr).toFixed(4)),
  };
}

/** For one output at 346 × 260, with all its views. */
function gigaFlopsOf({ stages, output, recipe, sizeMultiple }) {
  const [width, height] = [346, 260].map((side) => Math.ceil(side / sizeMultiple) * sizeMultiple);
  const costs = stagesFor(stages, [output])
    .filter(({ when }) => when !== 'darkening')
    .flatMap(({ steps, repeat }) => steps.map(({ cost }) => cost * repeat));
  return (costs.reduce((sum, cost) => sum + cost) * recipe.views * width * height) / 1e6;
}

function rowOf(model) {
  const { parameters, passes, scores, eventsAdd } = recordOf(model);
  const manifest = manifestOf(model);
  const cost = NETWORKS.includes(model)
    ? [
        `[\`${model}\`](../models/${model}/README.md)`,
        (parameters / 1e6).toFixed(2),
        gigaFlopsOf(manifest).toFixed(1),
        manifest.recipe.temporal ? '1 or 7' : passes,
      ]
    : [`\`${model}\``, '', '', ''];
  return [
    ...cost,
    ...SETS.map((name) =>
      scores[name] ? `${scores[name].psnr.toFixed(2)} / ${scores[name].ssim.toFixed(3)}` : '',
    ),
    eventsAdd === undefined ? '' : `${eventsAdd < 0 ? '' : '+'}${eventsAdd.toFixed(2)}`,
  ];
}

export function table() {
  return [HEADINGS, HEADINGS.map(() => '---'), ...IDS.map(rowOf)]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}

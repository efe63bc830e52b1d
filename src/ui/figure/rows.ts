/** The pictures on screen as a row of a figure. */
import { transfer } from 'comlink';
import type { Measurement } from '../../contract/messages';
import type { Region, Size } from '../../imaging/frame';
import { regionWithin } from '../../imaging/inspection';
import type { RemoteEngine } from '../../state/engine-worker';
import { describePicture } from '../../state/lab/description';
import { drawableOf, pictureOf } from '../../state/pictures';
import { frameNumber, modelNamed, type State } from '../../state/store';
import { eventView } from '../../state/view';
import { type Shown, studyPictures } from '../lab/study-pictures';
import { sweepPlots } from '../lab/sweep-plots';
import {
  cleaningCaption,
  inputCaption,
  joined,
  ORIGINS,
  outputCaption,
  shortLabelOf,
} from '../panes/captions';
import { errorKeys, eventKeys, POLARITY_KEYS } from '../panes/keys';
import { regionBetween } from '../panes/placement';
import type { FigureCell, FigureRow } from './drawing';

const PRINTED_COLOURS = { first: '#d55e00', second: '#0072b2', third: '#cc79a7', guide: '#777' };

type Cell = Pick<Shown, 'id' | 'title' | 'keys' | 'made'>;

function cellsOnScreen(state: State): Cell[] {
  const { study, output, measurement, analysis } = state;
  const input = { id: 'input', title: 'Input' };
  if (study) {
    const events = { id: 'events', title: 'Events', keys: POLARITY_KEYS };
    const leading =
      study.spec.kind === 'models' ? [input, events] : study.spec.kind === 'ablation' ? [] : [input];
    return [...leading, ...studyPictures(state, study)];
  }
  const model = modelNamed(state, output?.model);
  const region = analysis?.of === output ? analysis?.region : undefined;
  return [
    input,
    { id: eventView(state) === 'polarity' ? 'events' : 'event map', title: 'Events', keys: eventKeys(state) },
    {
      id: 'output',
      title: model ? shortLabelOf(model) : 'Output',
      made: output && measurement && { summary: output, measurement, region },
    },
    { id: 'reference', title: 'Reference' },
    { id: 'error', title: 'Error', keys: errorKeys(state) },
  ];
}

/** The drawn region, or what is zoomed in on, or else the middle. */
function usualCrop({ view }: State, frame: Size): Region {
  const half = 0.5 / (view.zoom > 1.5 ? view.zoom : 4);
  const corner = (sign: number): { x: number; y: number } => ({
    x: (view.x + sign * half) * frame.width,
    y: (view.y + sign * half) * frame.height,
  });
  return regionWithin(view.region, frame) ?? regionBetween(corner(-1), corner(1), frame);
}

function notesOf(state: State, cells: Cell[], hasScores: boolean): string[] {
  const { input, sample, study } = state;
  const methods = cells.flatMap(({ made }) => {
    if (!made) return [];
    const { tag, detail = '' } = outputCaption(state, made.summary);
    // What differs from row to row, or is in a cell's title, is left to those.
    const facts = detail
      .split(' · ')
      .map((fact) => fact.replace(/^B [\d.]+(?= from)/, 'B').replace(/^(sharpened) over.*/, '$1'));
    const isSwept = study?.spec.kind === 'sweep' || study?.spec.kind === 'brightnesses';
    return `${tag}: ${made.summary.file ? 'as saved' : joined(facts.slice(isSwept ? 1 : 0), ', ')}.`;
  });
  const isCompact = cells.some(({ made }) => modelNamed(state, made?.summary.model)?.group === 'compact');
  const changes = joined([inputCaption(state).tag, input?.reducedFrom && 'reduced'], ', ');
  return [
    hasScores && 'Beneath: PSNR in dB / SSIM, of the whole frame.',
    input && `Events: ${joined([ORIGINS[input.eventOrigin], cleaningCaption(state)], ', ')}.`,
    changes && `Input: ${changes}.`,
    ...methods,
    isCompact && 'A compact version is Evlux’s, not its authors’ system or result.',
    sample && `${sample.credit}.`,
  ].filter((note) => typeof note === 'string' && note !== '') as string[];
}

export async function rowOnScreen(
  engine: RemoteEngine,
  state: State,
  chosenCrops: Region[],
): Promise<FigureRow> {
  const { input, study, recording, sample } = state;
  if (!input) throw new Error('No recording is open.');
  if (study && !study.isFinished) throw new Error('The comparison is not finished yet.');
  const shown = cellsOnScreen(state).flatMap((cell) => {
    const image = pictureOf(cell.id);
    return image ? { ...cell, image: drawableOf(image) } : [];
  });
  const within = chosenCrops.flatMap((crop) => regionWithin(crop, input) ?? []);
  const crops = within.length > 0 ? within : [usualCrop(state, input)];
  const psnrs = shown.flatMap(({ made }) => made?.measurement.psnr ?? []);
  const scoreOf = ({ psnr, ssim }: Partial<Measurement> = {}): Partial<FigureCell> =>
    psnr === undefined
      ? {}
      : {
          score: `${psnr.toFixed(2)} / ${ssim?.toFixed(3)}`,
          isBest: psnrs.length > 1 && psnr === Math.max(...psnrs),
        };
  const cells = shown.map(async ({ title, image, made }) => {
    const copy = await createImageBitmap(image);
    const pictures = await engine.figurePictures(transfer(copy, [copy]), crops, input);
    return { title, ...scoreOf(made?.measurement), ...pictures };
  });
  return {
    label:
      sample?.name ??
      `${recording?.name}, ${recording?.isSequence ? `frame ${frameNumber(state)}` : input.name}`,
    size: { width: input.width, height: input.height },
    crops,
    cells: await Promise.all(cells),
    plots: study?.spec.kind === 'sweep' ? sweepPlots(study.cells, PRINTED_COLOURS) : [],
    keys: shown.flatMap(({ keys }) => keys ?? []),
    notes: notesOf(state, shown, psnrs.length > 0),
    description: {
      ...describePicture(state),
      crops,
      outputs: shown.flatMap(({ made }) => made?.summary ?? []),
    },
  };
}

/** The pictures on screen as one labelled figure, with an enlarged crop under each. */
import type { Region, Size } from '../../imaging/frame';
import { regionWithin } from '../../imaging/inspection';
import { pictureOf } from '../../state/pictures';
import { frameNumber, type State, selectedModel, useStore } from '../../state/store';
import { eventView } from '../../state/view';
import {
  errorCaption,
  eventsCaption,
  inputCaption,
  joined,
  outputCaption,
  referenceCaption,
  scoresText,
} from '../panes/captions';
import { regionBetween } from '../panes/placement';
import { type Shown, studyCaption, studyPictures } from './study-pictures';

const CELL_WIDTHS = { least: 480, most: 1024 };
const MOST_COLUMNS = 5;
const GAP = 12;
const LINE = 22;
const CAPTION_LINES = 4;
const FOOTER_LINES = 4;
const MARK = '#e8590c';
const FONT = '"Inter Variable", sans-serif';

type Context = OffscreenCanvasRenderingContext2D;

function panePictures(state: State): Omit<Shown, 'isPhoto'>[] {
  const { measurement, analysis, output } = state;
  const { detail, ...caption } = outputCaption(state);
  const scores = measurement?.of === output && measurement && scoresText(measurement);
  const region = analysis?.of === output && analysis?.region && `region: ${scoresText(analysis.region)}`;
  return [
    { ...inputCaption(state), id: 'input' },
    { ...eventsCaption(state), id: eventView(state) === 'polarity' ? 'events' : 'event map' },
    { ...caption, detail: joined([detail, scores, region]), id: 'output' },
    { ...referenceCaption(state), id: 'reference' },
    { title: 'Error', detail: errorCaption(state), id: 'error' },
  ];
}

/** The drawn region, or what is zoomed in on, or else the middle. */
function cropOf({ view }: State, frame: Size): Region {
  const half = 0.5 / (view.zoom > 1.5 ? view.zoom : 4);
  const corner = (sign: number): { x: number; y: number } => ({
    x: (view.x + sign * half) * frame.width,
    y: (view.y + sign * half) * frame.height,
  });
  return regionWithin(view.region, frame) ?? regionBetween(corner(-1), corner(1), frame);
}

/** The last line is squeezed, rather than cut, so that no label is lost. */
function write(context: Context, text: string, box: Omit<Region, 'height'>, mostLines: number): void {
  const lines = [''];
  for (const word of text.split(' ')) {
    const longer = `${lines[lines.length - 1]} ${word}`.trim();
    if (context.measureText(longer).width > box.width && lines.length < mostLines) lines.push(word);
    else lines[lines.length - 1] = longer;
  }
  for (const [index, line] of lines.entries())
    context.fillText(line, box.left, box.top + index * LINE, box.width);
}

export function drawFigure(): OffscreenCanvas {
  const state = useStore.getState();
  const { input, study, recording, sample } = state;
  if (!input) throw new Error('No recording is open.');
  if (study && !study.isFinished) throw new Error('The comparison is not finished yet.');
  const cells = (study ? studyPictures(state, study) : panePictures(state)).flatMap((cell) => {
    const bitmap = pictureOf(cell.id);
    return bitmap ? { ...cell, bitmap } : [];
  });
  const scale =
    input.width > CELL_WIDTHS.most
      ? CELL_WIDTHS.most / input.width
      : Math.ceil(CELL_WIDTHS.least / input.width);
  const [width, height] = [input.width, input.height].map((length) => Math.round(length * scale));
  const crop = cropOf(state, input);
  const room = Math.min(width / crop.width, height / crop.height);
  const zoom = room >= 1 ? Math.floor(room) : room;
  const rowHeight = CAPTION_LINES * LINE + height + Math.ceil(crop.height * zoom) + 2 * GAP;
  const rows = Math.ceil(cells.length / MOST_COLUMNS);
  const columns = Math.ceil(cells.length / rows);
  const canvas = new OffscreenCanvas(
    GAP + columns * (width + GAP),
    GAP + rows * rowHeight + FOOTER_LINES * LINE,
  );
  const context = canvas.getContext('2d');
  if (!context) throw new Error('The figure is too large for this browser.');
  Object.assign(context, {
    fillStyle: '#fff',
    strokeStyle: MARK,
    lineWidth: 2,
    textBaseline: 'top',
  }).fillRect(0, 0, canvas.width, canvas.height);
  for (const [index, { title, tag, detail = '', bitmap }] of cells.entries()) {
    const left = GAP + (index % columns) * (width + GAP);
    const top = GAP + Math.floor(index / columns) * rowHeight;
    const pictureTop = top + CAPTION_LINES * LINE;
    write(
      Object.assign(context, { fillStyle: '#000', font: `600 18px ${FONT}` }),
      joined([title, tag], ': '),
      { left, top, width },
      1,
    );
    write(
      Object.assign(context, { fillStyle: '#444', font: `16px ${FONT}` }),
      detail,
      { left, top: top + LINE + 2, width },
      CAPTION_LINES - 1,
    );
    Object.assign(context, { imageSmoothingEnabled: scale < 1, imageSmoothingQuality: 'high' }).drawImage(
      bitmap,
      left,
      pictureTop,
      width,
      height,
    );
    context.strokeRect(
      left + crop.left * scale,
      pictureTop + crop.top * scale,
      crop.width * scale,
      crop.height * scale,
    );
    // A model that had to reduce the frame has a smaller picture.
    const [x, y, across, down] = [crop.left, crop.top, crop.width, crop.height].map(
      (length) => (length * bitmap.width) / input.width,
    );
    context.imageSmoothingEnabled = zoom < 1;
    context.drawImage(
      bitmap,
      x,
      y,
      across,
      down,
      left,
      pictureTop + height + GAP,
      crop.width * zoom,
      crop.height * zoom,
    );
  }
  const footer = joined([
    `${recording?.name}, frame ${frameNumber(state)}`,
    `crop ${crop.width}×${crop.height} at ${crop.left}, ${crop.top}`,
    study && joined(Object.values(studyCaption(state, study))),
    study && joined([inputCaption(state).tag, input.reducedFrom && 'reduced']),
    sample?.credit,
    study?.spec.kind === 'models'
      ? '“Our weights” are Evlux’s compact versions, not the authors’.'
      : selectedModel(state)?.provenance.description,
  ]);
  write(
    context,
    footer,
    { left: GAP, top: GAP + rows * rowHeight, width: canvas.width - 2 * GAP },
    FOOTER_LINES,
  );
  return canvas;
}

/** Rows of pictures as a figure at its printed size. */

import type { Region, Size } from '../../imaging/frame';
import type { TitledPlot } from '../lab/sweep-plots';
import type { ColourKey } from '../panes/keys';
import { footnoteOf } from './footnote';
import { drawPlot, PLOT_HEIGHT } from './plot';
import {
  type Box,
  element,
  escaped,
  FONT,
  LINE,
  type Measure,
  TEXT_SIZE,
  type TextStyle,
  textAt,
  wrapped,
} from './svg';

/** In points: the text's width in a CVPR paper, which is near that of most two-column journals. */
export const WIDTHS = { one: 237, two: 495 };
/** Okabe and Ito's, which stay apart under colour-vision deficiencies. */
export const CROP_COLOURS = ['#d55e00', '#56b4e9', '#009e73'];
const GAP = 2;
const NARROWEST_CELL = 52;
const GREY = '#444';

export interface FigureCell {
  title: string;
  /** PNG files as data URLs: the whole picture, and each of the row's crops. */
  picture: string;
  crops: string[];
  score?: string;
  isBest?: boolean;
}

export interface FigureRow {
  label: string;
  size: Size;
  crops: Region[];
  cells: FigureCell[];
  plots: TitledPlot[];
  keys: ColourKey[];
  /** What the pictures are. */
  notes: string[];
  /** How they were made, in full. */
  description: object;
}

export interface Figure {
  rows: FigureRow[];
  width: keyof typeof WIDTHS;
  showsNotes: boolean;
}

function image(href: string, box: Box & { height: number }): string {
  return element('image', { ...box, preserveAspectRatio: 'none', 'xlink:href': href });
}

function outline(box: Box & { height: number }, crop: number): string {
  return element('rect', { ...box, fill: 'none', stroke: CROP_COLOURS[crop], 'stroke-width': 0.8 });
}

/** Fills a page from the top down. */
class Page {
  readonly parts: string[] = [];
  y = 0;

  constructor(
    readonly width: number,
    private readonly measure: Measure,
  ) {}

  /** Texts side by side, each in its box. They end level, or begin level if `hangs`. */
  texts(texts: (TextStyle & { text: string; x: number; width: number })[], hangs = true): void {
    const lines = texts.map(({ text, width, isBold = false }) =>
      wrapped(text, width, (part) => this.measure(part, isBold)),
    );
    const most = Math.max(...lines.map(({ length }) => length));
    for (const [index, { x, width, ...style }] of texts.entries()) {
      const top = this.y + (hangs ? 0 : LINE * (most - lines[index].length));
      const at = style.anchor ? x + width / 2 : x;
      this.parts.push(...lines[index].map((line, place) => textAt(line, at, top + place * LINE, style)));
    }
    this.y += most * LINE;
  }

  paragraph(text: string): void {
    this.texts([{ text, x: 0, width: this.width, fill: GREY }]);
  }

  cells({ size, crops }: FigureRow, cells: FigureCell[], width: number, hasTitles: boolean): void {
    const boxes = cells.map((_, index) => ({ x: index * (width + GAP), width, anchor: 'middle' as const }));
    if (hasTitles)
      this.texts(
        cells.map(({ title }, index) => ({ ...boxes[index], text: title, isBold: true })),
        false,
      );
    const scale = width / size.width;
    const height = size.height * scale;
    const aspects = crops.map((crop) => crop.width / crop.height);
    const cropHeight =
      crops.length &&
      Math.min(
        (width - crops.length * 0.8 - (crops.length - 1)) / aspects.reduce((sum, each) => sum + each),
        height,
      );
    for (const [index, cell] of cells.entries()) {
      let { x } = boxes[index];
      this.parts.push(image(cell.picture, { x, y: this.y, width, height }));
      for (const [crop, { left, top, ...sides }] of crops.entries()) {
        const marked = {
          x: boxes[index].x + left * scale,
          y: this.y + top * scale,
          width: sides.width * scale,
          height: sides.height * scale,
        };
        const enlarged = {
          x: x + 0.4,
          y: this.y + height + 1.4,
          width: cropHeight * aspects[crop],
          height: cropHeight,
        };
        this.parts.push(outline(marked, crop), image(cell.crops[crop], enlarged), outline(enlarged, crop));
        x += enlarged.width + 1.8;
      }
    }
    this.y += height + (cropHeight && cropHeight + 1.8) + 1;
    this.texts(
      cells.map(({ score = '', isBest }, index) => ({ ...boxes[index], text: score, isBold: isBest })),
    );
    this.y += GAP;
  }

  plots(plots: TitledPlot[]): void {
    const width = this.width / plots.length;
    this.parts.push(...plots.map((plot, index) => drawPlot(plot, { x: index * width, y: this.y, width })));
    if (plots.length > 0) this.y += PLOT_HEIGHT;
  }

  keys(keys: { colours: string[]; label: string }[]): void {
    let x = 0;
    for (const [index, { colours, label }] of keys.entries()) {
      const swatch = colours.length > 1 ? 28 : 6;
      const width = swatch + 2 + this.measure(label, false);
      if (x > 0 && x + width > this.width) [x, this.y] = [0, this.y + LINE];
      const stops = colours.map((colour, stop) =>
        element('stop', { offset: stop / (colours.length - 1), 'stop-color': colour }),
      );
      if (colours.length > 1)
        this.parts.push(element('linearGradient', { id: `key${index}` }, stops.join('')));
      this.parts.push(
        element('rect', {
          x,
          y: this.y + 1,
          width: swatch,
          height: 6,
          fill: colours.length > 1 ? `url(#key${index})` : colours[0],
        }),
        textAt(label, x + swatch + 2, this.y),
      );
      x += width + 8;
    }
    if (keys.length > 0) this.y += LINE + 1;
  }
}

function keysOf({ keys, plots }: FigureRow): { colours: string[]; label: string }[] {
  return [
    ...keys.map(({ colours, label }) => ({
      label,
      colours: colours.map((colour) => `rgb(${colour.join()})`),
    })),
    ...plots.flatMap(({ lines }) => lines.map(({ colour, label }) => ({ label, colours: [colour] }))),
  ];
}

export function drawFigure(
  { rows, width: columns, showsNotes }: Figure,
  measure: Measure,
): Size & { svg: string } {
  const page = new Page(WIDTHS[columns], measure);
  const mostAcross = Math.floor((page.width + GAP) / (NARROWEST_CELL + GAP));
  let earlierTitles = '';
  for (const row of rows) {
    const lines = Math.ceil(row.cells.length / mostAcross);
    const across = Math.ceil(row.cells.length / lines);
    const titles = JSON.stringify(row.cells.map(({ title }) => title));
    page.paragraph(row.label);
    for (let first = 0; first < row.cells.length; first += across)
      page.cells(
        row,
        row.cells.slice(first, first + across),
        (page.width + GAP) / across - GAP,
        lines > 1 || titles !== earlierTitles,
      );
    page.plots(row.plots);
    earlierTitles = titles;
  }
  page.keys([...new Map(rows.flatMap(keysOf).map((key) => [JSON.stringify(key), key])).values()]);
  const notes = footnoteOf(rows.map((row) => row.notes));
  if (showsNotes) page.paragraph(notes);
  const { width } = page;
  const height = Math.ceil(page.y + 1);
  const content = [
    element('desc', {}, escaped(notes)),
    element('metadata', {}, escaped(JSON.stringify(rows.map(({ description }) => description)))),
    element('rect', { width, height, fill: '#fff' }),
    ...page.parts,
  ];
  const attributes = {
    xmlns: 'http://www.w3.org/2000/svg',
    'xmlns:xlink': 'http://www.w3.org/1999/xlink',
    width: `${width}pt`,
    height: `${height}pt`,
    viewBox: `0 0 ${width} ${height}`,
    'font-family': FONT,
    'font-size': TEXT_SIZE,
  };
  return { width, height, svg: element('svg', attributes, `\n${content.join('')}`) };
}

/** The figure that is being put together, and its files. */
import { create } from 'zustand';
import type { Region, Size } from '../../imaging/frame';
import { pixelsOf } from '../../state/lab/exporting';
import { save } from '../../state/lab/saving';
import { measure } from '../../state/measuring';
import { client, renderer } from '../../state/services';
import { useStore } from '../../state/store';
import { drawFigure, type Figure, type FigureRow } from './drawing';
import { rowOnScreen } from './rows';
import { FONT, TEXT_SIZE } from './svg';

const PNG_DPI = 600;
const LONGEST_PNG_SIDE = 16_000;
/** Another program may set the text in a slightly wider font. */
const SLACK = 1.05;

/** `crops` are for the next row. */
export const useFigure = create<Figure & { crops: Region[] }>(() => ({
  rows: [],
  crops: [],
  width: 'two',
  showsNotes: true,
}));

const context = new OffscreenCanvas(1, 1).getContext('2d');

function widthOf(text: string, isBold: boolean): number {
  if (!context) return text.length * TEXT_SIZE;
  // At a large size, since small text is fitted to the screen's pixels.
  context.font = `${isBold ? 'bold ' : ''}${10 * TEXT_SIZE}px ${FONT}`;
  return (SLACK * context.measureText(text).width) / 10;
}

export function svgOf(figure: Figure): Size & { blob: Blob } {
  const { svg, ...size } = drawFigure(figure, widthOf);
  return { ...size, blob: new Blob([svg], { type: 'image/svg+xml' }) };
}

function currentRow(): Promise<FigureRow> {
  return renderer.whenCurrent(async (engine) => {
    await measure(engine);
    return rowOnScreen(engine, useStore.getState(), useFigure.getState().crops);
  });
}

export async function addRow(): Promise<void> {
  const row = await currentRow();
  useFigure.setState(({ rows }) => ({ rows: [...rows, row], crops: [] }));
}

async function pngOf(figure: Figure): Promise<Blob> {
  const { blob, width, height } = svgOf(figure);
  const scale = Math.min(PNG_DPI / 72, LONGEST_PNG_SIDE / height);
  const image = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(Math.round(width * scale), Math.round(height * scale));
  canvas.getContext('2d', { willReadFrequently: true })?.drawImage(image, 0, 0, canvas.width, canvas.height);
  const description = { picture: 'figure', rows: figure.rows.map((row) => row.description) };
  return client.inTurn((engine) =>
    engine.exportFile(useStore.getState().settings, {
      kind: 'png',
      picture: pixelsOf(canvas),
      description,
      dpi: 72 * scale,
    }),
  );
}

/** A figure without rows is of the pictures on screen. */
export async function exportFigure(format: 'svg' | 'png'): Promise<void> {
  const { rows, ...options } = useFigure.getState();
  const figure = { ...options, rows: rows.length > 0 ? rows : [await currentRow()] };
  save(format === 'svg' ? svgOf(figure).blob : await pngOf(figure), ['figure'], `.${format}`);
}

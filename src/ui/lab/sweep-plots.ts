import type { StudyCell } from '../../state/lab/results';
import { SWEEP } from '../../state/lab/studies';
import type { PlotData } from './Plot';

/** They stay apart under every common colour-vision deficiency. */
export const PLOT_COLOURS = { first: '#ffc061', second: '#5ab0ff', third: '#e58ad0', guide: '#a6a6a6' };

export interface TitledPlot extends PlotData {
  title: string;
  /** For those who cannot see it. */
  label: string;
}

/** The first is of the achieved brightness: as requested, matched and unmatched. */
export function sweepPlots(cells: StudyCell[], colours: typeof PLOT_COLOURS): TitledPlot[] {
  const kinds = [
    { label: 'Matched', colour: colours.first, cells: cells.filter(({ isHidden }) => !isHidden) },
    { label: 'Unmatched', colour: colours.second, cells: cells.filter(({ isHidden }) => isHidden) },
  ];
  const linesOf = (value: (cell: StudyCell) => number | undefined, digits: number): PlotData['lines'] =>
    kinds.map(({ cells: own, ...line }) => ({ ...line, digits, values: own.map(value) }));
  const x: PlotData['x'] = { label: 'B', values: SWEEP, range: [0, 1] };
  const requested = { label: 'Requested', colour: colours.guide, values: SWEEP, isDashed: true };
  const means = linesOf(({ result }) => result?.measurement.mean, 3);
  const psnrs = linesOf(({ result }) => (result?.region ?? result?.measurement)?.psnr, 2);
  const measure = cells.some(({ result }) => result?.region) ? 'PSNR of the region' : 'PSNR';
  return [
    {
      title: 'Achieved brightness',
      label: 'Achieved against requested brightness',
      x,
      lines: [requested, ...means],
    },
    ...(psnrs[0].values[0] === undefined
      ? []
      : [{ title: `${measure} (dB)`, label: `${measure} against B`, x, lines: psnrs }]),
  ];
}

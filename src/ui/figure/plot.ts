import type { TitledPlot } from '../lab/sweep-plots';
import { type Box, element, LINE, textAt } from './svg';

export const PLOT_HEIGHT = 100;
const MARGIN = { left: 20, right: 8, top: LINE + 4, bottom: 2 * LINE + 3 };

/** Round numbers that cover the range. */
function ticksOver(least: number, most: number): number[] {
  const rough = Math.max(most - least, 1e-3) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(least / step);
  const count = Math.max(Math.ceil(most / step) - first, 1);
  return Array.from({ length: count + 1 }, (_, index) => Number(((first + index) * step).toPrecision(6)));
}

export function drawPlot({ title, x, lines }: TitledPlot, box: Box): string {
  const values = lines.flatMap((line) => line.values.flatMap((value) => value ?? []));
  const [across, down] = [ticksOver(...x.range), ticksOver(Math.min(...values), Math.max(...values))];
  const [left, right] = [box.x + MARGIN.left, box.x + box.width - MARGIN.right];
  const [top, bottom] = [box.y + MARGIN.top, box.y + PLOT_HEIGHT - MARGIN.bottom];
  const shareOf = (value: number, ticks: number[]): number =>
    (value - ticks[0]) / (ticks[ticks.length - 1] - ticks[0]);
  const xOf = (value: number): number => left + (right - left) * shareOf(value, across);
  const yOf = (value: number): number => bottom - (bottom - top) * shareOf(value, down);
  const curves = lines.map(({ colour, values: own, isDashed }) =>
    element('polyline', {
      points: own
        .flatMap((value, index) =>
          value === undefined ? [] : `${xOf(x.values[index]).toFixed(2)},${yOf(value).toFixed(2)}`,
        )
        .join(' '),
      fill: 'none',
      stroke: colour,
      'stroke-dasharray': isDashed ? '3 2' : undefined,
    }),
  );
  return [
    textAt(title, (left + right) / 2, box.y, { anchor: 'middle', isBold: true }),
    ...down.map((tick) =>
      element('path', {
        d: `M${left} ${yOf(tick).toFixed(2)}H${right}`,
        stroke: '#ccc',
        'stroke-width': 0.4,
      }),
    ),
    ...down.map((tick) => textAt(String(tick), left - 2, yOf(tick) - LINE / 2, { anchor: 'end' })),
    ...across.map((tick) => textAt(String(tick), xOf(tick), bottom + 2, { anchor: 'middle' })),
    textAt(x.label, (left + right) / 2, bottom + 2 + LINE, { anchor: 'middle' }),
    ...curves,
  ].join('');
}

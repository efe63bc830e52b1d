import { type ReactElement, useEffect, useRef } from 'react';
import UPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { useElementSize } from '../panes/useElementSize';
import styles from './Plot.module.css';

export interface Line {
  label: string;
  colour: string;
  values: (number | undefined)[];
  isDashed?: boolean;
  /** Lines of one scale share a range. */
  scale?: string;
  digits?: number;
}

export interface PlotData {
  x: { label: string; values: number[]; range: [number, number] };
  lines: Line[];
}

interface Props {
  label: string;
  /** Keep it the same object for as long as its numbers are the same. */
  data: PlotData;
  /** A strip has no axes, so that it lines up with a slider. */
  isStrip?: boolean;
  onPick?: (x: number) => void;
}

const AXIS = {
  stroke: '#a6a6a6',
  grid: { stroke: '#2b2b2b', width: 1 },
  ticks: { show: false },
  size: 34,
};

export function Plot({ label, data, isStrip = false, onPick }: Props): ReactElement {
  const area = useRef<HTMLDivElement>(null);
  const legend = useRef<HTMLDivElement>(null);
  const { width, height } = useElementSize(area);
  useEffect(() => {
    if (!area.current) return undefined;
    const { x, lines } = data;
    const series = lines.map(
      ({ label: name, colour, isDashed, scale = 'y', digits = 2 }): UPlot.Series => ({
        label: name,
        stroke: colour,
        width: 1.5,
        dash: isDashed ? [5, 4] : undefined,
        scale,
        points: { show: x.values.length <= 40 && !isDashed, fill: colour, size: 4 },
        value: (_, value: number | null) => value?.toFixed(digits) ?? '',
      }),
    );
    const plot = new UPlot(
      {
        width,
        height,
        padding: isStrip ? [2, 0, 2, 0] : [8, 10, 0, 0],
        scales: { x: { time: false, range: x.range } },
        axes: isStrip ? [{ show: false }, { show: false }] : [{ ...AXIS, size: 24 }, AXIS],
        cursor: { y: false, drag: { x: false } },
        legend: { mount: (_, table) => legend.current?.replaceChildren(table) },
        series: [{ label: x.label, value: (_, value: number | null) => value ?? '' }, ...series],
      },
      [x.values, ...lines.map(({ values }) => values)],
      area.current,
    );
    plot.over.addEventListener('click', () => onPick?.(x.values[plot.cursor.idx ?? 0]));
    return () => plot.destroy();
  }, [data, isStrip, onPick, width, height]);
  return (
    <figure className={styles.plot} aria-label={label} data-strip={isStrip}>
      <div ref={legend} />
      <div ref={area} className={styles.area} />
    </figure>
  );
}

import type { ReactElement } from 'react';
import { counted } from '../../contract/counts';
import type { NearbyEvents } from '../../contract/workbench';
import { OFF_COLOUR, ON_COLOUR } from '../../events/picture';
import { middleOf } from '../../events/window';
import { formatSigned } from '../format';
import styles from './Workbench.module.css';

const [WIDTH, HEIGHT, MARGIN] = [300, 130, 16];
const BOTTOM = HEIGHT - MARGIN;

/** From values to heights, with the least at the bottom. */
function scaleOf(values: number[], leastSpan: number): (value: number) => number {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const span = Math.max(most - least, leastSpan);
  return (value) =>
    (BOTTOM + MARGIN - 8) / 2 - ((value - (least + most) / 2) / span) * (BOTTOM - MARGIN - 14);
}

/** The running sum of the polarities follows the log of the light, so it and the frames' values should rise and fall together. */
export function PixelTrace({ nearby: { events, frames, range } }: { nearby: NearbyEvents }): ReactElement {
  const xOf = (time: number): number =>
    MARGIN + ((WIDTH - 2 * MARGIN) * (time - range.from)) / (range.to - range.from);
  const sums = [0];
  for (const polarity of events.p) sums.push(sums[sums.length - 1] + 2 * polarity - 1);
  const sumAt = scaleOf(sums, 3);
  const logAt = scaleOf(
    frames.map(({ level }) => Math.log(level + 1)),
    0.5,
  );
  const steps = Array.from(events.t, (time, index) => `H${xOf(time)}V${sumAt(sums[index + 1])}`).join('');
  const ticksOf = (polarity: number): string =>
    Array.from(
      events.t.filter((_, i) => events.p[i] === polarity),
      (time) => `M${xOf(time)} ${BOTTOM - 4}v${polarity ? -6 : 6}`,
    ).join('');
  return (
    <figure className={styles.trace}>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`}>
        <title>One pixel’s events and frame values over time</title>
        {frames.map(({ frame, exposure }) => (
          <rect
            key={frame}
            x={xOf(exposure.from) - 0.5}
            width={xOf(exposure.to) - xOf(exposure.from) + 1}
            height={BOTTOM}
            fill="#333"
          />
        ))}
        <path d={`M${MARGIN} ${sumAt(0)}${steps}H${WIDTH - MARGIN}`} fill="none" stroke="#e58ad0" />
        {[OFF_COLOUR, ON_COLOUR].map((colour, polarity) => (
          <path key={colour.join()} d={ticksOf(polarity)} stroke={`rgb(${colour.join(' ')})`} />
        ))}
        {frames.map(({ frame, exposure, level }) => (
          <g key={frame} transform={`translate(${xOf(middleOf(exposure))} ${logAt(Math.log(level + 1))})`}>
            <circle r={2.5} />
            <text y={-5} textAnchor="middle">
              {Math.round(level)}
            </text>
          </g>
        ))}
        <text y={HEIGHT - 2}>{formatSigned(range.from / 1000, 1)} ms</text>
        <text x={WIDTH} y={HEIGHT - 2} textAnchor="end">
          {formatSigned(range.to / 1000, 1)} ms
        </text>
      </svg>
      <figcaption>
        {counted(events.t.length, 'event')} as ticks, and their running sum as a line. Dots are the frames’
        values on a log scale, and bands their exposures.
      </figcaption>
    </figure>
  );
}

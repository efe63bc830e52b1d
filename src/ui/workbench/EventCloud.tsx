import { type KeyboardEvent, type PointerEvent, type ReactElement, useEffect, useRef, useState } from 'react';
import { counted } from '../../contract/counts';
import type { NearbyEvents } from '../../contract/workbench';
import { OFF_COLOUR, ON_COLOUR } from '../../events/picture';
import type { Region } from '../../imaging/frame';
import { formatDuration } from '../format';
import styles from './Workbench.module.css';

const SIDE = 560;
const TURN_A_PIXEL = 0.01;
const TURNS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-15, 0],
  ArrowRight: [15, 0],
  ArrowUp: [0, -15],
  ArrowDown: [0, 15],
};

type Angles = { yaw: number; pitch: number };
type Point = [number, number, number];

function draw(
  context: CanvasRenderingContext2D,
  { events, range, frames }: NearbyEvents,
  region: Region,
  { yaw, pitch }: Angles,
): void {
  const longest = Math.max(region.width, region.height);
  const [sinYaw, cosYaw, sinPitch, cosPitch] = [
    Math.sin(yaw),
    Math.cos(yaw),
    Math.sin(pitch),
    Math.cos(pitch),
  ];
  /** From shares of the region and of the time. */
  const project = ([across, down, later]: Point): [number, number] => {
    const [x, y, t] = [
      ((across - 0.5) * region.width) / longest,
      ((down - 0.5) * region.height) / longest,
      later - 0.5,
    ];
    const depth = t * cosYaw - x * sinYaw;
    return [
      SIDE * (0.5 + 0.55 * (x * cosYaw + t * sinYaw)),
      SIDE * (0.5 + 0.55 * (y * cosPitch - depth * sinPitch)),
    ];
  };
  const shareOf = (time: number): number => (time - range.from) / (range.to - range.from);
  const line = (colour: string, ...points: Point[]): void => {
    Object.assign(context, { strokeStyle: colour, lineWidth: 1.5 }).beginPath();
    for (const point of points) context.lineTo(...project(point));
    context.stroke();
  };
  const square = (colour: string, t: number): void =>
    line(colour, [0, 0, t], [1, 0, t], [1, 1, t], [0, 1, t], [0, 0, t]);
  context.clearRect(0, 0, SIDE, SIDE);
  for (const [x, y] of [
    [0, 0],
    [1, 0],
    [0, 1],
    [1, 1],
  ])
    line('#555', [x, y, 0], [x, y, 1]);
  for (const t of [0, 1]) square('#555', t);
  const fills = [OFF_COLOUR, ON_COLOUR].map((colour) => `rgb(${colour.join(' ')} / 70%)`);
  const dot = events.t.length > 3000 ? 2 : 4;
  for (let i = 0; i < events.t.length; i++) {
    const [x, y] = project([
      (events.x[i] + 0.5 - region.left) / region.width,
      (events.y[i] + 0.5 - region.top) / region.height,
      shareOf(events.t[i]),
    ]);
    context.fillStyle = fills[events.p[i]];
    context.fillRect(x, y, dot, dot);
  }
  if (frames.length > 0) square('#fff', shareOf(0));
  Object.assign(context, { fillStyle: '#ececec', font: '22px sans-serif', textAlign: 'center' });
  for (const [label, point] of Object.entries<Point>({ x: [1.1, 0, 0], y: [0, 1.1, 0], t: [0, 0, 1.1] }))
    context.fillText(label, ...project(point));
}

export function EventCloud({ nearby, region }: { nearby: NearbyEvents; region: Region }): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [angles, setAngles] = useState<Angles>({ yaw: 0.7, pitch: 0.35 });
  useEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (context) draw(context, nearby, region, angles);
  }, [nearby, region, angles]);
  const turn = (x: number, y: number): void =>
    setAngles(({ yaw, pitch }) => ({ yaw: yaw + TURN_A_PIXEL * x, pitch: pitch + TURN_A_PIXEL * y }));
  const onKeyDown = (event: KeyboardEvent): void => {
    const by = TURNS[event.key];
    if (!by) return;
    event.preventDefault();
    event.stopPropagation();
    turn(...by);
  };
  const onPointerMove = ({ buttons, movementX, movementY }: PointerEvent): void => {
    if (buttons) turn(movementX, movementY);
  };
  const { count, events, range } = nearby;
  return (
    <>
      <canvas
        ref={canvas}
        className={styles.cloud}
        width={SIDE}
        height={SIDE}
        tabIndex={0}
        aria-label="The events in x, y and time. Drag or use the arrow keys to turn them"
        onKeyDown={onKeyDown}
        onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
        onPointerMove={onPointerMove}
      />
      <p>
        {counted(count, 'event')} in {formatDuration(range.to - range.from)}
        {events.t.length < count && ', thinned'}. The white square is the frame’s instant. Drag to turn.
      </p>
    </>
  );
}

import { version } from '../../../package.json';
import { describeSize } from '../../imaging/frame';
import { COURSES, type Results } from '../../state/bench/benchmark';
import { describeBackend } from '../format';

export interface Row {
  measure: string;
  result: string;
  target?: string;
  isMet?: boolean;
}

interface Limit {
  most?: number;
  least?: number;
}

function row(measure: string, value: number, unit: string, { most, least }: Limit = {}): Row {
  const result = `${value.toLocaleString('en', value >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 })}${unit}`;
  if (most !== undefined) return { measure, result, target: `at most ${most}${unit}`, isMet: value <= most };
  if (least !== undefined)
    return { measure, result, target: `at least ${least}${unit}`, isMet: value >= least };
  return { measure, result };
}

function pathRows({ fullPass, move, engine, playback, course }: Results): Row[] {
  if (engine.backend === 'webgpu') {
    const built = playback.risePerFrame('buffersCreated') + playback.risePerFrame('pipelinesCreated');
    return [
      row('New buffers and pipelines, a frame', built, '', { most: 0 }),
      row('Uploads of each event', playback.risePerFrame('eventsUploaded') / (course.events / 2), '', {
        most: 1,
      }),
    ];
  }
  return [
    row('Full pass ÷ move of B', fullPass / move, '×', { least: 25 }),
    row('Playback’s time outside the networks', 100 * playback.outsideShare, '%', { most: 15 }),
  ];
}

export function rowsOf(results: Results): Row[] {
  const { course, engine, fullPass, grid, tenfoldGrid, longTasks } = results;
  const onGpu = (limit: Limit): Limit => (engine.backend === 'webgpu' ? limit : {});
  const gridOf = (events: number): string => `Voxel grid of ${events.toLocaleString('en')} events`;
  const rows = [
    row('Move of B', results.move, ' ms', onGpu({ most: 4 })),
    row('Full pass', fullPass, ' ms', onGpu({ most: 10 })),
    ...pathRows(results),
    row('Playback', results.playback.framesPerSecond, ' fps'),
    row(
      `Playback at ${describeSize(course.wide)}`,
      results.widePlayback.framesPerSecond,
      ' fps',
      onGpu({ least: 30 }),
    ),
    row(gridOf(course.gridEvents), grid, ' ms'),
    row(gridOf(10 * course.gridEvents), tenfoldGrid, ' ms', onGpu({ most: 5 })),
    row('Cost of 10× the events', tenfoldGrid / grid, '×', { most: 12 }),
    row('Cost of 10× the pixels', results.tenfoldPass / fullPass, '×', { most: 12 }),
    ...(longTasks ? [row('Main-thread tasks over 50 ms', longTasks.length, '', { most: 0 })] : []),
  ];
  return course === COURSES.full ? rows : rows.map(({ measure, result }) => ({ measure, result }));
}

export function headingOf({ engine, course }: Results): string {
  return `Default model at ${describeSize(course.usual)} on ${describeBackend(engine)}`;
}

export function verdictOf({ target, isMet }: Row): string {
  return target ? `${target}: ${isMet ? 'met' : 'missed'}` : '';
}

export function markdownOf(results: Results): string {
  const lines = rowsOf(results).map((each) => `| ${each.measure} | ${each.result} | ${verdictOf(each)} |`);
  return [
    `Evlux ${version}. ${headingOf(results)}.`,
    navigator.userAgent,
    '',
    '| Measure | Result | Target |',
    '| --- | --- | --- |',
    ...lines,
  ].join('\n');
}

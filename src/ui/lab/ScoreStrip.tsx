import { type ReactElement, useMemo } from 'react';
import { rowsOf } from '../../metrics/sheet';
import { changesSince, onTimeline } from '../../state/lab/scoring';
import { goTo } from '../../state/playback';
import { detach, firstFrame, useStore } from '../../state/store';
import { Plot, type PlotData } from './Plot';
import { PLOT_COLOURS } from './sweep-plots';

function pick(frame: number): void {
  detach(goTo(frame - firstFrame(useStore.getState())));
}

/** The scores of the recording on screen, above its slider. */
export function ScoreStrip(): ReactElement | null {
  const scores = useStore((state) => state.scores);
  const recording = useStore((state) => state.recording);
  const degradation = useStore((state) => state.degradation);
  const first = useStore(firstFrame);
  const isStale = useStore((state) => state.scores && changesSince(state.scores, state).length > 0);
  const data = useMemo((): PlotData | undefined => {
    if (!scores || !recording || recording.frames < 2) return undefined;
    const [rows, rival] = scores.methods
      .slice(0, 2)
      .map((_, index) => rowsOf(scores, index).filter(onTimeline(scores, { recording, degradation })));
    if (!rows?.length) return undefined;
    const psnrOf = (of: typeof rows): PlotData['lines'][number] => ({
      label: `PSNR, ${of[0].method}${isStale ? ', other settings' : ''}`,
      colour: of === rival ? PLOT_COLOURS.guide : PLOT_COLOURS.first,
      values: of.map(({ psnr }) => psnr),
      isDashed: of === rival,
    });
    const rates = rows.map(({ eventsPerSecond }) => eventsPerSecond && eventsPerSecond / 1e6);
    return {
      x: {
        label: 'Frame',
        values: rows.map(({ frame }) => frame),
        range: [first, first + recording.frames - 1],
      },
      lines: [
        ...(rival ? [rows, rival] : [rows]).map(psnrOf),
        { label: 'Million events/s', colour: PLOT_COLOURS.second, values: rates, scale: 'rate' },
        {
          label: 'Flicker',
          colour: PLOT_COLOURS.third,
          values: rows.map(({ flicker }) => flicker),
          scale: 'flicker',
        },
      ],
    };
  }, [scores, recording, degradation, first, isStale]);
  return data ? <Plot label="Scores along the timeline" data={data} isStrip onPick={pick} /> : null;
}

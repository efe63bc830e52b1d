import type { ReactElement } from 'react';
import { describeSize } from '../../imaging/frame';
import { useStore } from '../../state/store';
import { formatStops } from '../format';
import { Pane } from './Pane';
import { Picture } from './Picture';

export function InputPane(): ReactElement {
  const moment = useStore((state) => state.moment);
  const degradation = useStore((state) => state.degradation);
  const hasNoFrames = useStore((state) => state.recording?.frames === 0);
  const size =
    moment &&
    describeSize(moment) + (moment.reducedFrom ? `, reduced from ${describeSize(moment.reducedFrom)}` : '');
  return (
    <Pane
      title="Input"
      tag={degradation && `degraded, ${formatStops(degradation.stops)}`}
      detail={moment?.inputMean !== undefined && `${size} · mean ${moment.inputMean.toFixed(3)}`}
      message={hasNoFrames && 'This recording has no frames.'}
    >
      <Picture pane="input" label="The input frame" />
    </Pane>
  );
}

export function ReferencePane(): ReactElement {
  const mean = useStore((state) => state.moment?.referenceMean);
  const otherSize = useStore((state) => state.moment?.referenceSize);
  return (
    <Pane
      title="Reference"
      tag={otherSize && `${otherSize}: another size, not scored`}
      detail={mean !== undefined && `mean ${mean.toFixed(3)}`}
    >
      <Picture pane="reference" label="The reference frame" />
    </Pane>
  );
}

import type { ReactElement } from 'react';
import type { Decision, InputSummary, RecordingSummary } from '../../contract/messages';
import { EXPOSURE_LABELS } from '../../formats/exposures';
import { describeSize } from '../../imaging/frame';
import { correct } from '../../state/opening';
import { detach, useStore } from '../../state/store';
import { changeView } from '../../state/view';
import { formatCount, formatDuration } from '../format';
import { AmountField, ChoiceField, Facts, Fields } from '../widgets/Fields';
import { Notes } from '../widgets/Notes';
import { SidePanel } from '../widgets/SidePanel';
import { Switch } from '../widgets/Switch';

function factsOf({
  name,
  format,
  frames,
  sensor,
  durationUs,
  census,
  indexed,
  eventOrigin,
}: RecordingSummary): [string, string | undefined][] {
  const soFar = indexed === undefined ? '' : ' so far';
  return [
    ['Name', name],
    ['Format', format],
    ['Sensor', sensor && describeSize(sensor)],
    ['Duration', durationUs === undefined ? undefined : formatDuration(durationUs) + soFar],
    ['Frames', formatCount(frames)],
    ['Events', census ? formatCount(census.count) + soFar : eventOrigin],
    ['ON share', census?.count ? `${((100 * census.on) / census.count).toFixed(1)}%` : undefined],
    ['Off the sensor', census?.dropped ? `${formatCount(census.dropped)} dropped` : undefined],
  ];
}

function exposureFacts({ exposure }: Partial<InputSummary> = {}): [string, string][] {
  if (!exposure) return [];
  return [
    ['This frame’s exposure', exposure.lengthUs > 0 ? formatDuration(exposure.lengthUs) : 'None'],
    ['Its source', EXPOSURE_LABELS[exposure.source]],
  ];
}

function DecisionRow({ id, label, value, options, isCorrected }: Decision): ReactElement {
  const choose = (chosen: string): void => detach(correct(id, chosen));
  const field = { label, value, isChanged: isCorrected };
  return options ? (
    <ChoiceField {...field} options={options} onChange={choose} />
  ) : (
    <AmountField {...field} step="any" onCommit={(amount) => choose(String(amount))} />
  );
}

export function RecordingPanel(): ReactElement {
  const recording = useStore((state) => state.recording);
  const input = useStore((state) => state.input);
  const credit = useStore((state) => state.sample?.credit);
  const overlay = useStore((state) => state.view.overlay);

  return (
    <SidePanel title="Recording">
      {recording && <Facts facts={[...factsOf(recording), ...exposureFacts(input), ['Credit', credit]]} />}
      <Notes notes={recording?.notes} />
      <Switch
        label="Show events over the frame"
        checked={overlay}
        onChange={(checked) => changeView({ overlay: checked })}
      />
      {recording?.decisions.length ? <h3>How the files were read</h3> : null}
      <Fields>
        {recording?.decisions.map((decision) => (
          <DecisionRow key={decision.id} {...decision} />
        ))}
      </Fields>
    </SidePanel>
  );
}

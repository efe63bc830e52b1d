import type { ReactElement } from 'react';
import { formatCount } from '../../contract/counts';
import type { Decision, RecordingSummary } from '../../contract/messages';
import { EXPOSURE_DECISIONS, EXPOSURE_LABELS } from '../../formats/exposures';
import { describeSize } from '../../imaging/frame';
import { correct } from '../../state/correcting';
import { detach, useStore } from '../../state/store';
import { changeView } from '../../state/view';
import { formatDuration } from '../format';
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
  leftOut,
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
    ['Left out', leftOut],
  ];
}

function DecisionRow({ id, label, value, options, isCorrected, ofStills }: Decision): ReactElement {
  const own = useStore(({ settings }) => ofStills?.[settings.frame]);
  const choose = (chosen: string): void => detach(correct({ [id]: chosen }));
  const field = { label, value: own ?? value, isChanged: own === undefined ? isCorrected : own !== value };
  return options ? (
    <ChoiceField {...field} options={options} onChange={choose} />
  ) : (
    <AmountField {...field} step="any" onCommit={(amount) => choose(String(amount))} />
  );
}

function Decisions({ decisions }: { decisions: Decision[] }): ReactElement {
  return (
    <Fields>
      {decisions.map((decision) => (
        <DecisionRow key={decision.id} {...decision} />
      ))}
    </Fields>
  );
}

const isOfExposure = ({ id }: Decision): boolean => EXPOSURE_DECISIONS.includes(id);

function Exposure({ decisions }: { decisions: Decision[] }): ReactElement | null {
  const exposure = useStore((state) => state.input?.exposure);
  // The fields stay while a corrected recording opens, and so keep the focus.
  if (!exposure && decisions.length === 0) return null;
  const length = exposure && (exposure.lengthUs > 0 ? formatDuration(exposure.lengthUs) : 'None');
  return (
    <>
      <h3>This frame’s exposure</h3>
      <Facts
        facts={[
          ['Length', length ?? '–'],
          ['Source', exposure ? EXPOSURE_LABELS[exposure.source] : '–'],
        ]}
      />
      <Decisions decisions={decisions} />
    </>
  );
}

export function RecordingPanel(): ReactElement {
  const recording = useStore((state) => state.recording);
  const decisions = recording?.decisions ?? [];
  const credit = useStore((state) => state.sample?.credit);
  const overlay = useStore((state) => state.view.overlay);

  return (
    <SidePanel title="Recording">
      {recording && <Facts facts={[...factsOf(recording), ['Credit', credit]]} />}
      <Notes notes={recording?.notes} />
      <Switch
        label="Show events over the frame"
        checked={overlay}
        onChange={(checked) => changeView({ overlay: checked })}
      />
      <Exposure decisions={decisions.filter(isOfExposure)} />
      {decisions.length > 0 && <h3>How the files were read</h3>}
      {decisions.some(({ ofStills }) => ofStills) && (
        <p>A correction to the events is for this still alone.</p>
      )}
      <Decisions decisions={decisions.filter((decision) => !isOfExposure(decision))} />
    </SidePanel>
  );
}

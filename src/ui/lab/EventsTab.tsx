import type { ReactElement } from 'react';
import { isFromCamera } from '../../contract/event-origin';
import { WINDOW_BOUNDS } from '../../contract/settings';
import { channelsOf } from '../../events/voxels';
import { SEE_NET_EVENTS } from '../../models/event-spec';
import { canAlign } from '../../state/lab/aligning';
import { change } from '../../state/settings';
import { detach, selectedModel, useStore } from '../../state/store';
import { changeView, eventView } from '../../state/view';
import { CommandButtons } from '../commands/CommandButtons';
import { ContrastField } from '../controls/ContrastField';
import { ChoiceField, Fields } from '../widgets/Fields';
import { SliderField } from '../widgets/SliderField';
import { Switch } from '../widgets/Switch';
import { AlignSection } from '../workbench/AlignSection';
import { CleaningSection } from '../workbench/CleaningSection';
import { TimeSection } from '../workbench/TimeSection';

const VIEWS = [
  { value: 'polarity', label: 'Net polarity' },
  { value: 'counts', label: 'Counts' },
  { value: 'bin', label: 'One voxel bin' },
  { value: 'shown', label: 'The model’s map' },
] as const;

function OptionSlider({
  name,
  label,
  disabled,
}: {
  name: keyof typeof WINDOW_BOUNDS;
  label: string;
  disabled: boolean;
}): ReactElement {
  const value = useStore((state) => state.settings.events[name]);
  const set = (amount: number): void =>
    detach(change({ [name]: name === 'threshold' ? Math.round(amount) : amount }, { isPreview: true }));
  return (
    <SliderField label={label} {...WINDOW_BOUNDS[name]} value={value} disabled={disabled} onChange={set} />
  );
}

export function EventsTab(): ReactElement {
  const { bin, overlay } = useStore((state) => state.view);
  const view = useStore(eventView);
  const model = useStore(selectedModel);
  const origin = useStore((state) => state.input?.eventOrigin);
  const hasFrames = useStore(canAlign);
  const hasCamera = useStore(({ recording }) => isFromCamera(recording?.eventOrigin));
  const lastBin = channelsOf(model?.events ?? SEE_NET_EVENTS) - 1;
  const hasWindow = origin !== 'none' && !model?.filter && model?.events?.window !== 'five';
  return (
    <>
      <Fields>
        <ChoiceField
          label="Events as"
          options={VIEWS.slice(0, model?.shows.length ? 4 : 3)}
          value={view}
          onChange={(events) => changeView({ events })}
        />
      </Fields>
      {view === 'bin' && (
        <SliderField
          label="Bin"
          min={0}
          max={lastBin}
          step={1}
          value={Math.min(bin, lastBin)}
          onChange={(bin) => changeView({ bin: Math.round(bin) })}
        />
      )}
      <Switch
        label="Show events over the frame"
        checked={overlay}
        onChange={(overlay) => changeView({ overlay })}
      />
      {hasFrames && <AlignSection />}
      {hasCamera && <CleaningSection />}
      {hasCamera && <TimeSection />}
      <h3>What the model gets</h3>
      <OptionSlider name="windowLength" label="Window length (× the model’s)" disabled={!hasWindow} />
      <OptionSlider name="windowOffsetMs" label="Window offset (ms)" disabled={!hasWindow} />
      <OptionSlider
        name="threshold"
        label="Synthesis threshold (levels; 0 is automatic)"
        disabled={origin !== 'synthesised' || Boolean(model?.filter)}
      />
      <ContrastField />
      <CommandButtons ids={['reset-events', 'panel-degrade']} />
    </>
  );
}

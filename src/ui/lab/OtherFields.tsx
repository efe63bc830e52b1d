import type { ReactElement } from 'react';
import { modelNamed, useStore } from '../../state/store';
import { changeView } from '../../state/view';
import { ModelOptions } from '../controls/ModelOptions';
import { AmountField, ChoiceField, Field } from '../widgets/Fields';

const EVENTS = [
  { value: 'off', label: 'Off' },
  { value: 'on', label: 'On' },
];

/** How the other output differs from the one on screen. */
export function OtherFields(): ReactElement {
  const { otherBrightness, otherEvents } = useStore((state) => state.view);
  const model = useStore((state) => modelNamed(state, state.view.otherModel)?.id ?? '');
  const models = useStore((state) => state.engine?.models) ?? [];
  const picker = (id: string): ReactElement => (
    <select
      id={id}
      value={model}
      onChange={({ target }) => changeView({ otherModel: target.value, otherEvents: target.value !== '' })}
    >
      <option value="">The same</option>
      <ModelOptions models={models} />
    </select>
  );
  return (
    <>
      <Field label="Its method" control={picker} />
      <AmountField
        label="Its B (0 is the same)"
        min={0}
        max={1}
        step={0.05}
        value={String(otherBrightness)}
        onCommit={(value) =>
          changeView({
            otherBrightness: value,
            ...(value > 0 && otherBrightness === 0 && { otherEvents: true }),
          })
        }
      />
      <ChoiceField
        label="Its events"
        options={EVENTS}
        value={otherEvents ? 'on' : 'off'}
        onChange={(value) => changeView({ otherEvents: value === 'on' })}
      />
    </>
  );
}

import type { ReactElement } from 'react';
import { isFromCamera } from '../../contract/event-origin';
import { CONTRAST_LABELS, THRESHOLD_BOUNDS } from '../../events/contrast';
import { change } from '../../state/settings';
import { detach, useStore } from '../../state/store';
import { SliderField } from '../widgets/SliderField';

/** Only under a filter that has events to weigh. */
export function ContrastField(): ReactElement | null {
  const chosen = useStore((state) => state.settings.events.contrast);
  const contrast = useStore((state) => state.input?.filter?.contrast);
  const hasEvents = useStore(({ input }) => isFromCamera(input?.eventOrigin));
  if (!contrast || !hasEvents) return null;
  return (
    <>
      <SliderField
        label="Contrast threshold"
        code="contrast"
        {...THRESHOLD_BOUNDS}
        value={chosen || contrast.threshold}
        onChange={(value) => detach(change({ contrast: value }, { isPreview: true }))}
      />
      <div data-row>
        <span>{CONTRAST_LABELS[contrast.method]}</span>
        <button type="button" disabled={!chosen} onClick={() => detach(change({ contrast: 0 }))}>
          Automatic
        </button>
      </div>
    </>
  );
}

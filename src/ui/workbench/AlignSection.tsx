import type { ReactElement } from 'react';
import { type Alignment, isMisfit } from '../../contract/workbench';
import { applyAlignment, findAlignment } from '../../state/lab/aligning';
import { useStore } from '../../state/store';
import { formatSigned } from '../format';
import { Facts } from '../widgets/Fields';
import { once } from '../widgets/once';

/** A smaller gain may be chance. */
const WORTHWHILE = 0.02;

function verdictOf(found: Alignment): string {
  const { agreement, agreementNow, structure } = found;
  if (isMisfit({ ...found, agreementNow: agreement }))
    return 'No shift makes these events fit. They may be another moment’s or another camera’s, or be flipped or inverted: see Recording.';
  if (agreement - agreementNow > WORTHWHILE) return 'They fit better after this shift.';
  return structure > 0.5 || agreement > 0.5
    ? 'They fit as they are.'
    : 'They are mostly noise, so there is little to go by.';
}

function Found(found: Alignment): ReactElement {
  const { shiftX, shiftY, shiftUs, agreement, agreementNow, method } = found;
  const canShift = useStore(
    ({ recording }) =>
      recording?.eventOrigin === 'recorded' && recording.decisions.some(({ id }) => id === 'xShift'),
  );
  const time =
    method === 'change'
      ? `${formatSigned(shiftUs / 1000, 1)} ms`
      : 'Needs frames that move, on the events’ clock';
  return (
    <>
      <Facts
        facts={[
          ['Agreement', `${agreementNow.toFixed(2)} now, ${agreement.toFixed(2)} at best`],
          ['Shift', `${formatSigned(shiftX, 0)}, ${formatSigned(shiftY, 0)} pixels`],
          ['In time', time],
        ]}
      />
      <p>{verdictOf(found)}</p>
      <button
        type="button"
        disabled={!canShift || (!shiftX && !shiftY && !shiftUs)}
        onClick={once(() => applyAlignment(found))}
      >
        Apply the shift
      </button>
    </>
  );
}

export function AlignSection(): ReactElement {
  const found = useStore(({ alignment, recording }) =>
    alignment?.recording === recording?.id ? alignment : undefined,
  );
  return (
    <>
      <h3>Do they fit the frames?</h3>
      <button
        type="button"
        onClick={once(async () => {
          await findAlignment();
        })}
      >
        Align
      </button>
      {found && <Found {...found} />}
    </>
  );
}

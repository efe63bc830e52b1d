import type { Variant } from '../../contract/jobs';
import { HEAT } from '../../imaging/inspection';
import type { Study, StudyCell } from '../../state/lab/results';
import { changeGain } from '../../state/lab/studies';
import type { PictureId } from '../../state/pictures';
import { type State, selectedModel } from '../../state/store';
import { formatSigned } from '../format';
import {
  type Caption,
  cellCaption,
  joined,
  ORIGINS,
  outputCaption,
  referenceCaption,
} from '../panes/captions';
import { type ColourKey, POLARITY_KEYS, shownKeys } from '../panes/keys';

export interface Shown extends Caption {
  id: PictureId;
  isPhoto: boolean;
  message?: string;
  keys?: ColourKey[];
  /** Of an output. */
  made?: Pick<Variant, 'summary' | 'measurement' | 'region'>;
}

const TITLES = {
  models: 'Models',
  brightnesses: 'Values of B',
  sweep: 'B sweep',
  ablation: 'Event ablation',
  maps: 'Inside the network',
};

export function studyCaption(state: State, { spec, cells }: Study): Caption {
  if (spec.kind === 'models') return { title: TITLES.models };
  const first = cells.find(({ result }) => result)?.result;
  const { tag = selectedModel(state)?.name, detail } = first ? outputCaption(state, first.summary) : {};
  const events =
    first && (first.summary.usedEvents ? `events ${ORIGINS[first.input.eventOrigin]}` : 'no events');
  // Where the cells differ in B, the first one's is no fact about them all.
  return {
    title: TITLES[spec.kind],
    tag,
    detail: joined([
      spec.kind === 'ablation' || spec.kind === 'maps' ? detail : detail?.replace(/^B [\d.]+ · /, ''),
      events,
    ]),
  };
}

function changeOf(cell: StudyCell, base: StudyCell, gain: number): Shown {
  const [own, first] = [cell, base].map(({ result }) => (result?.region ?? result?.measurement)?.psnr);
  return {
    id: `${cell.id} change`,
    title: `Change: ${cell.title.toLowerCase()}`,
    tag: own !== undefined && first !== undefined ? `${formatSigned(own - first, 2)} dB` : undefined,
    detail: cell.result && `mean ${cell.result.meanChange?.toFixed(2)}`,
    keys: [{ colours: HEAT, label: `0 to ${Math.round(255 / gain)} levels` }],
    isPhoto: false,
  };
}

function mapOf(state: State, { title, map }: StudyCell): Pick<Shown, 'title' | 'keys'> {
  const shown = typeof map === 'number' ? selectedModel(state)?.shows.at(map) : undefined;
  return { title, keys: shown ? shownKeys(shown) : POLARITY_KEYS };
}

/** An ablation shows its outputs, and under each the map of how far it is from the first. */
export function studyPictures(state: State, { spec, cells }: Study): Shown[] {
  const outputs = cells
    .filter(({ isHidden }) => !isHidden)
    .map(
      (cell): Shown => ({
        ...(cell.map === undefined ? { ...cellCaption(state, cell), made: cell.result } : mapOf(state, cell)),
        id: cell.id,
        isPhoto: cell.map === undefined,
        message: cell.problem ?? (cell.result ? undefined : 'Restoring…'),
      }),
    );
  const reference = state.recording?.hasReference
    ? [{ ...referenceCaption(state), id: 'reference', isPhoto: true }]
    : [];
  if (spec.kind === 'sweep') return outputs;
  if (spec.kind !== 'ablation') return [...outputs, ...reference];
  const changes = cells.slice(1).map((cell) => changeOf(cell, cells[0], changeGain(state)));
  return [...outputs, { title: 'Events', id: 'events', isPhoto: false, keys: POLARITY_KEYS }, ...changes];
}

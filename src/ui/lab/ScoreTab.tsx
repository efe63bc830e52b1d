import { type ReactElement, useState } from 'react';
import { readsEvents } from '../../contract/event-origin';
import type { Scope } from '../../contract/jobs';
import { nameOf } from '../../formats/paths';
import { METRIC_IDS, METRICS, type MetricId } from '../../metrics/list';
import { canScoreDataset, scoreFrames } from '../../state/lab/scoring';
import { detach, selectedModel, useStore } from '../../state/store';
import { CheckList } from '../widgets/CheckList';
import { ChoiceField, Fields } from '../widgets/Fields';
import styles from './Lab.module.css';
import { methodOptions, resultIds } from './method-options';
import { ScoreResults } from './ScoreResults';

const SCOPES = [
  { value: 'recording', label: 'This recording' },
  { value: 'dataset', label: 'Whole data set' },
] as const;
const DENSITIES = [
  { value: 1, label: 'Every frame' },
  { value: 10, label: 'One in ten' },
];
const OPTIONAL = METRIC_IDS.filter((id) => METRICS[id].isOptional).map((value) => ({
  value,
  label: METRICS[value].label,
}));

function MissingWeights({ addresses }: { addresses: string[] }): ReactElement {
  return (
    <p>
      LPIPS’s weights are not ours. Download these from their makers, and drop them here:
      {addresses.map((url) => (
        <span key={url}>
          {' '}
          <a href={url} target="_blank" rel="noreferrer">
            {nameOf(url)}
          </a>
        </span>
      ))}
    </p>
  );
}

export function ScoreTab(): ReactElement {
  const [wanted, setScope] = useState<Scope>('dataset');
  const [every, setEvery] = useState(1);
  const [chosen, setChosen] = useState<string[]>();
  const [metrics, setMetrics] = useState<MetricId[]>([]);
  const hasDataset = useStore(canScoreDataset);
  const selected = useStore(selectedModel);
  const engine = useStore((state) => state.engine);
  const isBusy = useStore((state) => state.job !== undefined);
  const isScoring = useStore((state) => state.job?.label === 'Scoring');
  const sheet = useStore((state) => state.scores);
  const scope = hasDataset ? wanted : 'recording';
  const others = engine?.models.filter((model) => model !== selected) ?? [];
  const rivals = others.map(({ id }) => id).filter((id) => (chosen ?? resultIds(others)).includes(id));
  const lacking = metrics.flatMap((id) => engine?.lpipsLacks[METRICS[id].network ?? ''] ?? []);
  const isBlocked = isBusy || lacking.length > 0;
  return (
    <>
      <p>Scores {selected?.name} as the challenge does, with each reference’s mean as B.</p>
      <Fields>
        <ChoiceField
          label="Score"
          options={SCOPES.slice(0, hasDataset ? 2 : 1)}
          value={scope}
          onChange={setScope}
        />
        <ChoiceField label="Frames" options={DENSITIES} value={every} onChange={setEvery} />
      </Fields>
      <CheckList label="Against" options={methodOptions(others)} chosen={rivals} onChange={setChosen} />
      <CheckList label="Also measure" options={OPTIONAL} chosen={metrics} onChange={setMetrics} />
      {lacking.length > 0 && <MissingWeights addresses={lacking} />}
      <div className={styles.buttons}>
        <button
          type="button"
          disabled={isBlocked}
          onClick={() => detach(scoreFrames({ scope, every, metrics, rivals }))}
        >
          {isScoring ? 'Scoring…' : 'Start scoring'}
        </button>
        <button
          type="button"
          title="With its own events, without any, and with spoiled ones"
          disabled={isBlocked || !readsEvents(selected)}
          onClick={() => detach(scoreFrames({ scope, every, metrics, rivals: 'ablations' }))}
        >
          Score an event ablation
        </button>
      </div>
      {sheet && !isScoring && <ScoreResults sheet={sheet} />}
    </>
  );
}

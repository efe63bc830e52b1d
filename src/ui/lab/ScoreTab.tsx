import { type ReactElement, useState } from 'react';
import type { Scope } from '../../contract/jobs';
import { canScoreDataset, scoreFrames } from '../../state/lab/scoring';
import { detach, selectedModel, useStore } from '../../state/store';
import { ChoiceField, Fields } from '../widgets/Fields';
import { ScoreResults } from './ScoreResults';

const SCOPES = [
  { value: 'recording', label: 'This recording' },
  { value: 'dataset', label: 'Whole data set' },
] as const;
const DENSITIES = [
  { value: 1, label: 'Every frame' },
  { value: 10, label: 'One in ten' },
];

export function ScoreTab(): ReactElement {
  const [wanted, setScope] = useState<Scope>('dataset');
  const [every, setEvery] = useState(1);
  const [rival, setRival] = useState('');
  const hasDataset = useStore(canScoreDataset);
  const selected = useStore(selectedModel);
  const models = useStore((state) => state.engine?.models) ?? [];
  const isBusy = useStore((state) => state.job !== undefined);
  const isScoring = useStore((state) => state.job?.label === 'Scoring');
  const sheet = useStore((state) => state.scores);
  const scope = hasDataset ? wanted : 'recording';
  const rivals = [
    { value: '', label: 'No other model' },
    ...models.filter((model) => model !== selected).map(({ id, name }) => ({ value: id, label: name })),
  ];
  const against = rivals.some(({ value }) => value === rival) ? rival : '';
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
        <ChoiceField label="Against" options={rivals} value={against} onChange={setRival} />
      </Fields>
      <button type="button" disabled={isBusy} onClick={() => detach(scoreFrames(scope, every, against))}>
        {isScoring ? 'Scoring…' : 'Start scoring'}
      </button>
      {sheet && !isScoring && <ScoreResults sheet={sheet} />}
    </>
  );
}

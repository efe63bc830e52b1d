import { type ReactElement, useState } from 'react';
import { DEFAULT_SETTINGS } from '../../contract/settings';
import { MOST_CELLS, startStudy } from '../../state/lab/studies';
import { useStore } from '../../state/store';
import { CommandButtons } from '../commands/CommandButtons';
import { CheckList } from '../widgets/CheckList';
import styles from './Lab.module.css';
import { methodOptions, resultIds } from './method-options';

function compareBrightnesses(text: string): void {
  // A comma between two digits is a decimal one, unless points are in use.
  const words = (text.includes('.') ? text : text.replace(/(?<=\d),(?=\d)/g, '.'))
    .split(/[\s,;]+/)
    .filter(Boolean);
  const values = words.map(Number);
  if (
    values.length === 0 ||
    values.length > MOST_CELLS ||
    !values.every((value) => value >= 0 && value <= 1)
  ) {
    useStore.setState({ error: `Give 1 to ${MOST_CELLS} values of B from 0 to 1, such as 0.2 0.4 0.6.` });
  } else startStudy({ kind: 'brightnesses', values });
}

export function CompareTab(): ReactElement {
  const models = useStore((state) => state.engine?.models) ?? [];
  const [chosen, setChosen] = useState<string[]>();
  const selected = useStore((state) => state.settings.model);
  const results = resultIds(models);
  const usual =
    results.length > 0 ? [selected, DEFAULT_SETTINGS.model, ...results] : [selected, 'gain', 'gamma'];
  const [values, setValues] = useState('0.2 0.4 0.6');
  const ids = models.map(({ id }) => id).filter((id) => (chosen ?? usual).includes(id));
  return (
    <>
      <p>A comparison is of the frame on screen, and follows the settings until you close it.</p>
      <CommandButtons ids={['sweep', 'ablate', 'maps']} />
      <h3>Several models</h3>
      <CheckList label="Methods" options={methodOptions(models)} chosen={ids} onChange={setChosen} />
      <button
        type="button"
        disabled={ids.length === 0 || ids.length > MOST_CELLS}
        onClick={() => startStudy({ kind: 'models', models: ids })}
      >
        Compare models
      </button>
      <h3>Several values of B</h3>
      <form className={styles.entry} action={() => compareBrightnesses(values)}>
        <input
          type="text"
          aria-label="Values of B"
          value={values}
          onChange={({ target }) => setValues(target.value)}
        />
        <button type="submit">Compare B</button>
      </form>
    </>
  );
}

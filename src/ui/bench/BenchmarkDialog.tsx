import { type ReactElement, useState } from 'react';
import { create } from 'zustand';
import { messageOf } from '../../contract/task';
import { benchmarkScale, leaveBenchmark } from '../../state/bench/address';
import { COURSES, type Results, runBenchmark } from '../../state/bench/benchmark';
import { detach } from '../../state/store';
import { Dialog } from '../widgets/Dialog';
import styles from './Benchmark.module.css';
import { headingOf, markdownOf, rowsOf, verdictOf } from './report';

interface Run {
  label: string;
  fraction?: number;
  results?: Results;
  error?: string;
}

/** It starts as this code is loaded, and so only once. */
const useRun = create<Run>((set) => {
  runBenchmark(COURSES[benchmarkScale() ?? 'full'], (label, fraction) => set({ label, fraction })).then(
    (results) => set({ results }),
    (error: unknown) => set({ error: messageOf(error) }),
  );
  return { label: 'Starting' };
});

function ResultTable({ results }: { results: Results }): ReactElement {
  return (
    <table className={styles.table}>
      <caption>{headingOf(results)}</caption>
      <thead>
        <tr>
          <th>Measure</th>
          <th>Result</th>
          <th>Target</th>
        </tr>
      </thead>
      <tbody>
        {rowsOf(results).map((row) => (
          <tr key={row.measure}>
            <th scope="row">{row.measure}</th>
            <td>{row.result}</td>
            <td data-met={row.isMet}>{verdictOf(row)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function BenchmarkDialog(): ReactElement {
  const { label, fraction, results, error } = useRun();
  const [isCopied, setCopied] = useState(false);
  return (
    <Dialog label="Benchmark" onClose={leaveBenchmark}>
      <h2>Benchmark</h2>
      {error && <p role="alert">{error}</p>}
      {results && <ResultTable results={results} />}
      {!results && !error && (
        <>
          <p>{label}… This takes about a minute. Keep this tab in front, and other work paused.</p>
          <progress className={styles.progress} aria-label="Benchmark" value={fraction ?? 0} />
        </>
      )}
      <footer>
        {results && isSecureContext && (
          <button
            type="button"
            onClick={() =>
              detach(navigator.clipboard.writeText(markdownOf(results)).then(() => setCopied(true)))
            }
          >
            {isCopied ? 'Copied' : 'Copy'}
          </button>
        )}
        {(results ?? error) && (
          <button type="button" onClick={() => location.reload()}>
            Run again
          </button>
        )}
        <button type="button" onClick={leaveBenchmark}>
          Close
        </button>
      </footer>
    </Dialog>
  );
}

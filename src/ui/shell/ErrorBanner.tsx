import { CircleAlert, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { dismissError, useStore } from '../../state/store';
import styles from './Shell.module.css';

export function ErrorBanner(): ReactElement | null {
  const error = useStore((state) => (state.draft ? undefined : state.error));
  if (!error) return null;
  return (
    <div className={styles.error}>
      <CircleAlert aria-hidden />
      <p role="alert">{error}</p>
      <button type="button" aria-label="Dismiss" onClick={dismissError}>
        <X />
      </button>
    </div>
  );
}

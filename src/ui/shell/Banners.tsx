import { CircleAlert, Info, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { dismissError, dismissNotice, useStore } from '../../state/store';
import styles from './Shell.module.css';

export function Banners(): ReactElement {
  const error = useStore((state) => (state.draft ? undefined : state.error));
  const notice = useStore((state) => state.notice);
  return (
    <>
      {error && (
        <div className={styles.banner} data-kind="error">
          <CircleAlert aria-hidden />
          <p role="alert">{error}</p>
          <button type="button" aria-label="Dismiss" onClick={dismissError}>
            <X />
          </button>
        </div>
      )}
      {notice && (
        <div className={styles.banner}>
          <Info aria-hidden />
          <output>{notice}</output>
          <button type="button" aria-label="Dismiss the notice" onClick={dismissNotice}>
            <X />
          </button>
        </div>
      )}
    </>
  );
}

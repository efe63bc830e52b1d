import { CircleAlert, Info, Trash2, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { forgetRemovals, undoRemoval } from '../../state/removals';
import { dismissError, dismissNotice, useStore } from '../../state/store';
import { Message } from '../widgets/Message';
import { once } from '../widgets/once';
import styles from './Shell.module.css';

export function Banners(): ReactElement {
  const error = useStore((state) => (state.draft ? undefined : state.error));
  const notice = useStore((state) => state.notice);
  const removed = useStore((state) => state.removals.at(-1)?.name);
  return (
    <>
      {error && (
        <div className={styles.banner} data-kind="error">
          <CircleAlert aria-hidden />
          <p role="alert">
            <Message text={error} />
          </p>
          <button type="button" aria-label="Dismiss" onClick={once(dismissError)}>
            <X />
          </button>
        </div>
      )}
      {notice && (
        <div className={styles.banner}>
          <Info aria-hidden />
          <output>
            <Message text={notice} />
          </output>
          <button type="button" aria-label="Dismiss the notice" onClick={once(dismissNotice)}>
            <X />
          </button>
        </div>
      )}
      {removed && (
        <div className={styles.banner}>
          <Trash2 aria-hidden />
          <output>Removed {removed}.</output>
          <button type="button" className={styles.undo} onClick={once(undoRemoval)}>
            Undo
          </button>
          <button type="button" aria-label="Dismiss, and remove for good" onClick={once(forgetRemovals)}>
            <X />
          </button>
        </div>
      )}
    </>
  );
}

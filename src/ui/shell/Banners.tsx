import { CircleAlert, Info, Trash2, X } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { forgetRemovals, undoRemoval } from '../../state/removals';
import { dismissError, dismissNotice, useStore } from '../../state/store';
import { Message } from '../widgets/Message';
import { once } from '../widgets/once';
import styles from './Shell.module.css';

interface Props {
  kind?: 'error';
  dismissLabel: string;
  onDismiss: () => void;
  children: ReactNode;
}

function Banner({ kind, dismissLabel, onDismiss, children }: Props): ReactElement {
  return (
    <div className={styles.banner} data-kind={kind}>
      {children}
      <button type="button" aria-label={dismissLabel} onClick={once(onDismiss)}>
        <X />
      </button>
    </div>
  );
}

export function Banners(): ReactElement {
  const error = useStore((state) => (state.draft ? undefined : state.error));
  const notice = useStore((state) => state.notice);
  const removed = useStore((state) => state.removals.at(-1)?.name);
  return (
    <>
      {error && (
        <Banner kind="error" dismissLabel="Dismiss" onDismiss={dismissError}>
          <CircleAlert aria-hidden />
          <p role="alert">
            <Message text={error} />
          </p>
        </Banner>
      )}
      {notice && (
        <Banner dismissLabel="Dismiss the notice" onDismiss={dismissNotice}>
          <Info aria-hidden />
          <output>
            <Message text={notice} />
          </output>
        </Banner>
      )}
      {removed && (
        <Banner dismissLabel="Dismiss, and remove for good" onDismiss={forgetRemovals}>
          <Trash2 aria-hidden />
          <output>Removed {removed}.</output>
          <button type="button" className={styles.undo} onClick={once(undoRemoval)}>
            Undo
          </button>
        </Banner>
      )}
    </>
  );
}

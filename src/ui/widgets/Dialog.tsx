import type { ReactElement, ReactNode } from 'react';
import styles from './Dialog.module.css';

function showModal(dialog: HTMLDialogElement | null): void {
  dialog?.showModal();
}

/** Open for as long as it is rendered. The last button of its footer is the way out. */
export function Dialog({
  label,
  isWide,
  onClose,
  children,
}: {
  label: string;
  isWide?: boolean;
  onClose: () => void;
  children: ReactNode;
}): ReactElement {
  return (
    <dialog ref={showModal} className={styles.dialog} data-wide={isWide} aria-label={label} onClose={onClose}>
      {children}
    </dialog>
  );
}

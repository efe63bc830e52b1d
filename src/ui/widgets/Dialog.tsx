import type { ReactElement, ReactNode } from 'react';
import styles from './Dialog.module.css';

function showModal(dialog: HTMLDialogElement | null): void {
  dialog?.showModal();
}

/** Open for as long as it is rendered. The last button of its footer is the way out. */
export function Dialog({
  label,
  width,
  onClose,
  children,
}: {
  label: string;
  width?: 'wide' | 'full';
  onClose: () => void;
  children: ReactNode;
}): ReactElement {
  return (
    <dialog ref={showModal} className={styles.dialog} data-width={width} aria-label={label} onClose={onClose}>
      {children}
    </dialog>
  );
}

import type { ReactElement } from 'react';
import { showDialog, useStore } from '../../state/store';
import { Dialog } from '../widgets/Dialog';
import styles from './Commands.module.css';
import { Keys } from './Keys';
import { commandGroups } from './table';

export function Help(): ReactElement {
  const engine = useStore((state) => state.engine);
  const groups = commandGroups({ engine }).map(
    ([heading, commands]) => [heading, commands.filter(({ keys }) => keys)] as const,
  );
  return (
    <Dialog label="Keys" width="wide" onClose={() => showDialog(undefined)}>
      <div className={styles.heading}>
        <h2>Keys</h2>
        <button type="button" onClick={() => showDialog(undefined)}>
          Close
        </button>
      </div>
      <div className={styles.help}>
        {groups.map(
          ([heading, commands]) =>
            commands.length > 0 && (
              <section key={heading}>
                <h3>{heading}</h3>
                {commands.map(({ id, label, keys }) => (
                  <p key={id}>
                    {label} <Keys keys={keys} />
                  </p>
                ))}
              </section>
            ),
        )}
      </div>
    </Dialog>
  );
}

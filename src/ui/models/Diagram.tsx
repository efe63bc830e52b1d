import { Fragment, type ReactElement } from 'react';
import styles from './Methods.module.css';

export function Diagram({ columns }: { columns: string[][] }): ReactElement {
  return (
    <span className={styles.diagram}>
      {columns.map((boxes, index) => (
        <Fragment key={`${index} ${boxes.join()}`}>
          {index > 0 && '→'}
          <span>
            {boxes.map((box) => (
              <span key={box}>{box}</span>
            ))}
          </span>
        </Fragment>
      ))}
    </span>
  );
}

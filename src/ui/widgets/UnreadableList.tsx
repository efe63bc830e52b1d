import type { ReactElement } from 'react';
import type { Unreadable } from '../../contract/records';
import { saveUnreadable } from '../../state/lab/saving';
import { detach } from '../../state/store';
import { once } from './once';

interface Props {
  title: string;
  records: Unreadable[];
  onRemove: (id: string) => Promise<void>;
}

/** Stored pins or models that do not open. */
export function UnreadableList({ title, records, onRemove }: Props): ReactElement | undefined {
  if (records.length === 0) return undefined;
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      {records.map(({ id, reason, record }) => (
        <div key={id}>
          <p>
            {id}: {reason.replace(/\.?$/, '.')}
          </p>
          <button
            type="button"
            aria-label={`Save ${id}`}
            onClick={() => detach(saveUnreadable({ id, reason, record }))}
          >
            Save as a zip
          </button>{' '}
          <button type="button" aria-label={`Remove ${id}`} onClick={once(() => onRemove(id))}>
            Remove
          </button>
        </div>
      ))}
    </section>
  );
}

import { Fragment, type ReactElement } from 'react';
import { change } from '../../state/settings';
import { detach, showDialog, useStore } from '../../state/store';
import { GROUP_LABELS } from '../controls/ModelOptions';
import { shortLabelOf } from '../panes/captions';
import { Dialog } from '../widgets/Dialog';
import { Diagram } from './Diagram';
import styles from './Methods.module.css';

const close = (): void => showDialog(undefined);

function choose(model: string): void {
  close();
  detach(change({ model }));
}

export function MethodsDialog(): ReactElement {
  const models = useStore((state) => state.engine?.models) ?? [];
  const selected = useStore((state) => state.settings.model);
  const groups = Object.entries(GROUP_LABELS).filter(([group]) =>
    models.some((model) => model.group === group),
  );
  return (
    <Dialog label="Methods" width="wide" onClose={close}>
      {groups.map(([group, label]) => (
        <Fragment key={group}>
          <h2>{label}</h2>
          {group === 'compact' && (
            <p>
              Small, and briefly trained by us. Their pictures and scores are not those of the papers’ teams.
            </p>
          )}
          <div className={styles.cards}>
            {models
              .filter((model) => model.group === group)
              .map((model) => (
                <button
                  key={model.id}
                  type="button"
                  aria-pressed={model.id === selected}
                  onClick={() => choose(model.id)}
                >
                  <b>{shortLabelOf(model)}</b>
                  <span>{model.about?.sentence ?? model.provenance.description}</span>
                  {model.about && <Diagram columns={model.about.diagram} />}
                </button>
              ))}
          </div>
        </Fragment>
      ))}
      <footer>
        <button type="button" onClick={close}>
          Close
        </button>
      </footer>
    </Dialog>
  );
}

import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Study } from '../../state/lab/results';
import { closeStudy } from '../../state/lab/studies';
import { useStore } from '../../state/store';
import { joined } from '../panes/captions';
import { Legend } from '../panes/Legend';
import { Pane } from '../panes/Pane';
import { PaneGrid } from '../panes/PaneGrid';
import { Picture } from '../panes/Picture';
import styles from './Lab.module.css';
import { SweepResults } from './SweepResults';
import { studyCaption, studyPictures } from './study-pictures';

/** Takes the panes' place. */
export function StudyView({ study }: { study: Study }): ReactElement {
  const state = useStore();
  const { title, tag, detail } = studyCaption(state, study);
  const pictures = studyPictures(state, study);
  return (
    <section
      className={styles.study}
      aria-label={title}
      aria-busy={!study.isFinished}
      data-kind={study.spec.kind}
    >
      <header>
        <h2>{title}</h2>
        <span>{joined([tag, detail])}</span>
        <button type="button" aria-label="Close the comparison" onClick={closeStudy}>
          <X />
        </button>
      </header>
      <div className={styles.cells}>
        <PaneGrid count={pictures.length} preferredColumns={study.spec.kind === 'ablation' ? 5 : undefined}>
          {pictures.map(({ id, keys, ...shown }) => (
            <Pane
              key={id}
              {...shown}
              legend={keys && <Legend keys={keys} />}
              probed={id === 'events' ? 'event map' : id}
            >
              <Picture id={id} label={shown.title} isPhoto={shown.isPhoto} />
            </Pane>
          ))}
        </PaneGrid>
        {study.spec.kind === 'sweep' && <SweepResults cells={study.cells} />}
      </div>
    </section>
  );
}

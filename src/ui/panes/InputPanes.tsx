import type { ReactElement } from 'react';
import { useShallow } from 'zustand/shallow';
import { urlOf } from '../../state/samples';
import { useStore } from '../../state/store';
import { inputCaption, referenceCaption } from './captions';
import { Pane } from './Pane';
import styles from './Panes.module.css';
import { Picture } from './Picture';

export function InputPane(): ReactElement {
  const caption = useStore(useShallow(inputCaption));
  const hasNoFrames = useStore((state) => state.recording?.frames === 0);
  const showsClipping = useStore((state) => state.view.clipping);
  return (
    <Pane {...caption} probed="input" isPhoto message={hasNoFrames && 'This recording has no frames.'}>
      <Picture id="input" label="The input frame" isPhoto />
      {showsClipping && <Picture id="input clipping" label="The input's clipped pixels" />}
    </Pane>
  );
}

/** The sample's own file, which needs no runtime to show. */
function Poster({ url }: { url: string }): ReactElement {
  return url.endsWith('.webm') ? (
    <video className={styles.poster} src={url} muted aria-label="The sample's clean clip" />
  ) : (
    <img className={styles.poster} src={url} alt="The sample's clean scene" />
  );
}

export function ReferencePane(): ReactElement {
  const caption = useStore(useShallow(referenceCaption));
  const poster = useStore(({ recording, sample }) => !recording && sample && urlOf(sample));
  return (
    <Pane {...caption} probed="reference" isPhoto controls={poster && <Poster url={poster} />}>
      <Picture id="reference" label="The reference frame" isPhoto />
    </Pane>
  );
}

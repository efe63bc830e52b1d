import type { ReactElement, ReactNode } from 'react';
import type { PictureId } from '../../state/pictures';
import { type State, useStore } from '../../state/store';
import { formatStops } from '../format';
import { CursorReadout } from './CursorReadout';
import type { Caption } from './captions';
import styles from './Panes.module.css';
import { type Cover, Viewport } from './Viewport';

interface Props extends Caption {
  /** The picture whose values the cursor reads. */
  probed: PictureId;
  isPhoto?: boolean;
  /** Before the detail. */
  legend?: ReactNode;
  /** Laid over the picture: in its middle, along its lower edge, and anywhere. */
  message?: ReactNode;
  badge?: ReactNode;
  controls?: ReactNode;

  cover?: Cover;
  freshness?: State['freshness'];
  children: ReactNode;
}

export function Pane(props: Props): ReactElement {
  const {
    title,
    tag,
    detail,
    legend,
    probed,
    isPhoto,
    message,
    badge,
    controls,
    cover,
    freshness = 'current',
    children,
  } = props;
  const exposure = useStore((state) => state.view.exposure);
  return (
    <section
      className={styles.pane}
      aria-label={title}
      aria-busy={freshness === 'updating'}
      data-freshness={freshness}
    >
      <header>
        <h2>{title}</h2>
        {tag && <span className={styles.tag}>{tag}</span>}
        <span className={styles.detail} title={detail}>
          {legend} {detail}
        </span>
      </header>
      <div className={styles.picture}>
        <Viewport cover={cover}>{children}</Viewport>
        {message && <div className={styles.message}>{message}</div>}
        {controls}
        <div className={styles.badges}>
          <CursorReadout id={probed} />
          {badge && <span>{badge}</span>}
          {isPhoto && exposure !== 0 && <span>display only: {formatStops(exposure)}</span>}
        </div>
      </div>
    </section>
  );
}

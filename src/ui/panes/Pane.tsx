import { type ReactElement, type ReactNode, useRef } from 'react';
import type { PictureId } from '../../state/pictures';
import { type State, useStore } from '../../state/store';
import { formatStops } from '../format';
import { CursorReadout } from './CursorReadout';
import type { Caption } from './captions';
import styles from './Panes.module.css';
import { place } from './placement';
import { useElementSize } from './useElementSize';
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
  const isLarge = useStore(({ tour }) => title.toLowerCase() === (tour?.large ?? 'output'));
  const picture = useRef<HTMLDivElement>(null);
  const box = useElementSize(picture);
  const underCursor = useStore(({ cursor, input, view }) => {
    if (!cover || !cursor || !input) return probed;
    const { left, scale } = place(input, box, view);
    return left + (cursor.x + 0.5) * scale < cover.share * box.width ? cover.id : probed;
  });
  return (
    <section
      className={styles.pane}
      aria-label={title}
      aria-busy={freshness === 'updating'}
      data-freshness={freshness}
      data-large={isLarge || undefined}
    >
      <header>
        <h2>{title}</h2>
        {tag && <span className={styles.tag}>{tag}</span>}
        <span className={styles.detail} title={detail}>
          {legend} {detail}
        </span>
      </header>
      <div ref={picture} className={styles.picture}>
        <Viewport box={box} cover={cover}>
          {children}
        </Viewport>
        {message && <div className={styles.message}>{message}</div>}
        {controls}
        <div className={styles.badges}>
          <CursorReadout id={underCursor} />
          {badge && <span>{badge}</span>}
          {isPhoto && exposure !== 0 && <span>display only: {formatStops(exposure)}</span>}
        </div>
      </div>
    </section>
  );
}

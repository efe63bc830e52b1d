import { ChevronLeft, ChevronRight, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { slidesOf, stepSlide, stopPresenting } from '../../state/demo/presenting';
import { detach, useStore } from '../../state/store';
import { CommandButtons } from '../commands/CommandButtons';
import styles from './Demo.module.css';

export function PresenterBar({ slide }: { slide: number }): ReactElement {
  const pins = useStore((state) => state.pins);
  const own = useStore(
    ({ recording, sample, isLive, tour }) => (isLive || slide < 0 || tour) && (sample ?? recording)?.name,
  );
  const slides = slidesOf({ pins });
  const { title, note } = own ? { title: own, note: undefined } : (slides.at(slide) ?? {});
  return (
    <header className={styles.presenter}>
      <h1>
        {title} <span>{note}</span>
      </h1>
      {!own && `${slide + 1} / ${slides.length}`}
      <button type="button" aria-label="Previous slide" onClick={() => detach(stepSlide(-1))}>
        <ChevronLeft />
      </button>
      <button type="button" aria-label="Next slide" onClick={() => detach(stepSlide(1))}>
        <ChevronRight />
      </button>
      <CommandButtons ids={['loop']} />
      <button type="button" aria-label="Leave presenter mode" onClick={stopPresenting}>
        <X />
      </button>
    </header>
  );
}

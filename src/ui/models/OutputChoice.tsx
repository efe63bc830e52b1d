import type { ReactElement } from 'react';
import type { Frame } from '../../imaging/frame';
import styles from './OutputChoice.module.css';
import type { FormProps } from './PortFields';

function Preview({ width, height, rgba }: Frame): ReactElement {
  const draw = (canvas: HTMLCanvasElement | null): void =>
    canvas?.getContext('2d')?.putImageData(new ImageData(Uint8ClampedArray.from(rgba), width, height), 0, 0);
  return <canvas ref={draw} width={width} height={height} />;
}

/** What each of several image outputs makes of the frame on screen. */
export function OutputChoice({ draft, form, onChange }: FormProps): ReactElement | null {
  if (draft.pictures.length < 2) return null;
  return (
    <fieldset className={styles.outputs}>
      <legend>This graph gives several pictures. Which is the result?</legend>
      {draft.pictures.map(({ name, preview }) => (
        <button
          key={name}
          type="button"
          aria-pressed={form.output === name}
          onClick={() => onChange({ output: name })}
        >
          {preview && <Preview {...preview} />}
          {name}
        </button>
      ))}
    </fieldset>
  );
}

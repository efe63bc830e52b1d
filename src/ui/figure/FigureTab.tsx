import { ArrowUp, Trash2 } from 'lucide-react';
import { type ReactElement, useEffect, useRef } from 'react';
import { counted } from '../../contract/counts';
import { detach, useStore } from '../../state/store';
import { setRegion } from '../../state/view';
import { CommandButtons } from '../commands/CommandButtons';
import styles from '../lab/Lab.module.css';
import { ChoiceField, Fields } from '../widgets/Fields';
import { once } from '../widgets/once';
import { Switch } from '../widgets/Switch';
import { CROP_COLOURS, type FigureRow } from './drawing';
import { addRow, exportFigure, svgOf, useFigure } from './figure';

const WIDTHS = [
  { value: 'one', label: 'One column (84 mm)' },
  { value: 'two', label: 'Two columns (175 mm)' },
] as const;

function Preview(): ReactElement {
  const { rows, width, showsNotes } = useFigure();
  const image = useRef<HTMLImageElement>(null);
  useEffect(() => {
    const url = URL.createObjectURL(svgOf({ rows, width, showsNotes }).blob);
    if (image.current) image.current.src = url;
    return () => URL.revokeObjectURL(url);
  }, [rows, width, showsNotes]);
  return <img ref={image} className={styles.preview} alt="The figure so far" />;
}

function setRows(rows: FigureRow[]): void {
  useFigure.setState({ rows });
}

export function FigureTab(): ReactElement {
  const { rows, crops, width, showsNotes } = useFigure();
  const region = useStore((state) => state.view.region);
  const keepCrop = (): void => {
    if (region) useFigure.setState({ crops: [...crops, region] });
    setRegion(undefined);
  };
  return (
    <>
      <p>
        A row holds the pictures on screen: the panes, or a comparison from Compare. Add one for each scene.
      </p>
      <CommandButtons ids={['draw-region']} />
      <div className={styles.buttons}>
        <button type="button" disabled={!region || crops.length >= CROP_COLOURS.length} onClick={keepCrop}>
          Keep as a crop
        </button>
        <button type="button" disabled={crops.length === 0} onClick={() => useFigure.setState({ crops: [] })}>
          Clear {counted(crops.length, 'crop')}
        </button>
      </div>
      <button type="button" onClick={once(addRow)}>
        Add as a row
      </button>
      {rows.length > 0 && (
        <ol className={styles.pins} aria-label="Rows of the figure">
          {rows.map((row, index) => (
            <li key={index} className={styles.figureRow}>
              <input
                type="text"
                aria-label={`Label of row ${index + 1}`}
                value={row.label}
                onChange={({ target }) => setRows(rows.with(index, { ...row, label: target.value }))}
              />
              <button
                type="button"
                aria-label={`Move row ${index + 1} up`}
                disabled={index === 0}
                onClick={() => setRows(rows.toSpliced(index - 1, 2, row, rows[index - 1]))}
              >
                <ArrowUp />
              </button>
              <button
                type="button"
                aria-label={`Remove row ${index + 1}`}
                onClick={once(() => setRows(rows.toSpliced(index, 1)))}
              >
                <Trash2 />
              </button>
            </li>
          ))}
        </ol>
      )}
      <Fields>
        <ChoiceField
          label="Width"
          options={WIDTHS}
          value={width}
          onChange={(value) => useFigure.setState({ width: value })}
        />
      </Fields>
      <Switch
        label="Say beneath what the pictures are"
        checked={showsNotes}
        onChange={(value) => useFigure.setState({ showsNotes: value })}
      />
      <div className={styles.buttons}>
        {(['svg', 'png'] as const).map((format) => (
          <button key={format} type="button" onClick={() => detach(exportFigure(format))}>
            Figure as {format.toUpperCase()}
          </button>
        ))}
      </div>
      {rows.length > 0 && <Preview />}
    </>
  );
}

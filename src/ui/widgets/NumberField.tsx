import { type ComponentProps, type KeyboardEvent, type ReactElement, useState } from 'react';

interface Props extends Omit<ComponentProps<'input'>, 'value' | 'min' | 'max'> {
  value: string;
  min?: number;
  max?: number;
  /** What an arrow key makes of the number, where `step="any"` would add a whole 1. */
  nudge?: (value: number, direction: 1 | -1) => number;
  /** Called on Enter, on leaving the field and on an arrow key, with the number brought into range. */
  onCommit: (value: number) => void;
}

const ARROWS: Record<string, 1 | -1 | undefined> = { ArrowUp: 1, ArrowDown: -1 };

export function NumberField({
  value,
  nudge,
  onCommit,
  min = -Infinity,
  max = Infinity,
  ...rest
}: Props): ReactElement {
  const [draft, setDraft] = useState<string>();
  const inRange = (amount: number): number => Math.min(Math.max(amount, min), max);
  const commit = (): void => {
    if (draft) onCommit(inRange(Number(draft)));
    setDraft(undefined);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const direction = ARROWS[event.key];
    // On the way down, so that a form which Enter submits has the number.
    if (event.key === 'Enter') commit();
    else if (direction && nudge) {
      event.preventDefault();
      setDraft(String(Number(inRange(nudge(Number(draft || value), direction)).toPrecision(4))));
    } else if (event.key === 'Escape' && draft !== undefined) {
      // It takes back the typing, and leaves the panel or dialog open.
      event.preventDefault();
      event.stopPropagation();
      setDraft(undefined);
    }
  };
  return (
    <input
      {...rest}
      type="number"
      min={Number.isFinite(min) ? min : undefined}
      max={Number.isFinite(max) ? max : undefined}
      value={draft ?? value}
      onChange={(event) => setDraft(event.target.value)}
      onBlur={commit}
      onKeyDown={onKeyDown}
      onKeyUp={({ key }) => ARROWS[key] && commit()}
    />
  );
}

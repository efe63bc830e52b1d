import { type ComponentProps, type ReactElement, useState } from 'react';

interface Props extends Omit<ComponentProps<'input'>, 'value' | 'min' | 'max'> {
  value: string;
  min?: number;
  max?: number;
  /** Called on Enter, on leaving the field and on an arrow key, with the number brought into range. */
  onCommit: (value: number) => void;
}

export function NumberField({
  value,
  onCommit,
  min = -Infinity,
  max = Infinity,
  ...rest
}: Props): ReactElement {
  const [draft, setDraft] = useState<string>();
  const commit = (): void => {
    if (draft) onCommit(Math.min(Math.max(Number(draft), min), max));
    setDraft(undefined);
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
      onKeyUp={({ key }) => {
        if (['Enter', 'ArrowUp', 'ArrowDown'].includes(key)) commit();
        if (key === 'Escape') setDraft(undefined);
      }}
    />
  );
}

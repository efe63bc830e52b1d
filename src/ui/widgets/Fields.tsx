import { type ComponentProps, type KeyboardEvent, type ReactElement, type ReactNode, useId } from 'react';
import styles from './Fields.module.css';
import { NumberField } from './NumberField';

interface Labelled {
  label: string;
  isChanged?: boolean;
}

/** Labels in one column, their controls in the other. */
export function Fields({ children }: { children: ReactNode }): ReactElement {
  return <div className={styles.fields}>{children}</div>;
}

export function Facts({ facts }: { facts: [string, string | undefined][] }): ReactElement {
  const known = facts.filter(([, text]) => text !== undefined);
  return (
    <dl className={styles.fields}>
      {known.flatMap(([label, text]) => [
        <dt key={label}>{label}</dt>,
        <dd key={`${label} value`} data-fact={label}>
          {text}
        </dd>,
      ])}
    </dl>
  );
}

export function Field({
  label,
  isChanged,
  control,
}: Labelled & { control: (id: string) => ReactNode }): ReactElement {
  const id = useId();
  return (
    <>
      <label htmlFor={id} className={isChanged ? styles.changed : undefined}>
        {label}
      </label>
      {control(id)}
    </>
  );
}

interface ChoiceProps<T> extends Labelled {
  value: T;
  options: readonly { value: T; label: string }[];
  onChange: (value: T) => void;
}

/** As a text field does by itself. */
function submitOnEnter(event: KeyboardEvent<HTMLSelectElement>): void {
  const { form } = event.currentTarget;
  if (event.key !== 'Enter' || !form) return;
  event.preventDefault();
  form.querySelector<HTMLButtonElement>('[type="submit"]')?.click();
}

export function ChoiceField<T extends string | number>({
  value,
  options,
  onChange,
  ...labelled
}: ChoiceProps<T>): ReactElement {
  const control = (id: string): ReactNode => (
    <select
      id={id}
      value={value}
      onKeyDown={submitOnEnter}
      onChange={({ target }) => onChange(options[target.selectedIndex].value)}
    >
      {options.map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
    </select>
  );
  return <Field {...labelled} control={control} />;
}

export function AmountField({
  label,
  isChanged,
  ...rest
}: Labelled & ComponentProps<typeof NumberField>): ReactElement {
  return <Field label={label} isChanged={isChanged} control={(id) => <NumberField id={id} {...rest} />} />;
}

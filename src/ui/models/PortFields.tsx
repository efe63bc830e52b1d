/** The form's fields for the ports that few graphs have. */
import { Fragment, type ReactElement } from 'react';
import { type ModelDraft, type ModelForm, otherInputs, renewerOf, roleOf } from '../../models/import/form';
import { imageValue } from '../../models/values';
import { AmountField, ChoiceField } from '../widgets/Fields';
import { EXPOSURE_OPTIONS, SHOWN_OPTIONS } from './options';

export interface FormProps {
  draft: ModelDraft;
  form: ModelForm;
  onChange: (changes: Partial<ModelForm>) => void;
}

const OFFSETS = [-4, -3, -2, -1, 1, 2, 3, 4];

function roleOptions({ outputs }: ModelDraft): { value: string; label: string }[] {
  return [
    { value: '', label: 'Choose…' },
    ...OFFSETS.map((offset) => ({
      value: imageValue(offset),
      label: `The frame ${Math.abs(offset)} ${offset < 0 ? 'before' : 'after'}`,
    })),
    { value: 'exposure', label: 'The exposure’s length' },
    ...outputs.map(({ name }) => ({ value: `state ${name}`, label: `State, renewed by ${name}` })),
  ];
}

export function InputFields({ draft, form, onChange }: FormProps): ReactElement {
  const isStack = draft.inputs.find(({ name }) => name === form.image)?.isStack;
  const neighbours = (label: string, key: 'framesBefore' | 'framesAfter'): ReactElement => (
    <AmountField
      label={label}
      min={0}
      max={8}
      value={String(form[key])}
      onCommit={(count) => onChange({ [key]: count })}
    />
  );
  return (
    <>
      {isStack && neighbours('Frames before', 'framesBefore')}
      {isStack && neighbours('Frames after', 'framesAfter')}
      {otherInputs(form, draft.inputs).map(({ name }) => (
        <Fragment key={name}>
          <ChoiceField
            label={`Input ${name}`}
            options={roleOptions(draft)}
            value={roleOf(form, name)}
            onChange={(role) => onChange({ roles: { ...form.roles, [name]: role } })}
          />
          {roleOf(form, name) === 'exposure' && (
            <ChoiceField
              label="Exposure in"
              options={EXPOSURE_OPTIONS}
              value={form.exposureUnit}
              onChange={(exposureUnit) => onChange({ exposureUnit })}
            />
          )}
          {renewerOf(form, name) !== undefined && !draft.fixedSize && (
            <AmountField
              label={`Stride of ${name}`}
              min={1}
              max={256}
              value={String(form.strides[name] ?? 1)}
              onCommit={(stride) => onChange({ strides: { ...form.strides, [name]: stride } })}
            />
          )}
        </Fragment>
      ))}
    </>
  );
}

export function ShownFields({ draft, form, onChange }: FormProps): ReactElement {
  const others = Object.entries(form.shown).filter(([name]) => form.output !== '' && name !== form.output);
  const optionsFor = (name: string): (typeof SHOWN_OPTIONS)[number][] =>
    SHOWN_OPTIONS.filter(
      ({ value }) => value === 'none' || (value === 'picture') === (draft.form.shown[name] === 'picture'),
    );
  return (
    <>
      {others.map(([name, as]) => (
        <ChoiceField
          key={name}
          label={`Output ${name}`}
          options={optionsFor(name)}
          value={as}
          onChange={(value) => onChange({ shown: { ...form.shown, [name]: value } })}
        />
      ))}
    </>
  );
}

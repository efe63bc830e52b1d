import { type ReactElement, type SyntheticEvent, useState } from 'react';
import type { ModelDraft, ModelForm } from '../../contract/messages';
import { describeSize } from '../../imaging/frame';
import { dismissForm, submitForm } from '../../state/dropping';
import { detach, useStore } from '../../state/store';
import { Dialog } from '../widgets/Dialog';
import { AmountField, ChoiceField, Field, Fields } from '../widgets/Fields';
import { Message } from '../widgets/Message';
import { OutputChoice } from './OutputChoice';
import { AXES_OPTIONS, MATCH_OPTIONS, RANGE_OPTIONS, RULE_OPTIONS, WINDOW_OPTIONS } from './options';
import { InputFields, ShownFields } from './PortFields';

function portOptions(ports: ModelDraft['outputs']): { value: string; label: string }[] {
  return ports.map(({ name, shape }) => ({ value: name, label: `${name} (${shape})` }));
}

function Form({ draft }: { draft: ModelDraft }): ReactElement {
  const [form, setForm] = useState(draft.form);
  const [isTrying, setIsTrying] = useState(false);
  const error = useStore((state) => state.error);
  const choice = <K extends keyof ModelForm>(
    key: K,
  ): { value: ModelForm[K]; onChange: (value: ModelForm[K]) => void } => ({
    value: form[key],
    onChange: (value) => setForm({ ...form, [key]: value }),
  });
  const amount = (
    key: 'bins' | 'scale' | 'sizeMultiple',
  ): { value: string; onCommit: (value: number) => void } => ({
    value: String(form[key]),
    onCommit: choice(key).onChange,
  });
  const submit = (event: SyntheticEvent): void => {
    event.preventDefault();
    setIsTrying(true);
    detach(submitForm(form).finally(() => setIsTrying(false)));
  };
  const parts = { draft, form, onChange: (changes: Partial<ModelForm>) => setForm({ ...form, ...changes }) };
  const outputs = [
    ...(form.output === '' ? [{ value: '', label: 'Choose…' }] : []),
    ...portOptions(draft.outputs),
  ];
  const optionalInputs = [...portOptions(draft.inputs), { value: '', label: 'None' }];
  return (
    <Dialog label="Add a model" onClose={dismissForm}>
      <h2>Add {draft.file}</h2>
      <p>
        The inputs and sizes come from the graph. It cannot show the voxel rule, window or value range, so
        check those.
      </p>
      <form noValidate onSubmit={submit}>
        <OutputChoice {...parts} />
        <Fields>
          <Field
            label="Name"
            control={(id) => (
              <input
                id={id}
                type="text"
                value={form.name}
                onChange={({ target }) => choice('name').onChange(target.value)}
              />
            )}
          />
          <ChoiceField label="Image input" options={optionalInputs} {...choice('image')} />
          <ChoiceField label="Event input" options={optionalInputs} {...choice('events')} />
          <ChoiceField label="B input" options={optionalInputs} {...choice('brightness')} />
          <InputFields {...parts} />
          <ChoiceField label="Image output" options={outputs} {...choice('output')} />
          <ShownFields {...parts} />
          <ChoiceField
            label="Axes"
            options={AXES_OPTIONS}
            value={form.channelsLast ? 'last' : 'first'}
            onChange={(axes) => parts.onChange({ channelsLast: axes === 'last' })}
          />
          {form.events !== '' && (
            <>
              <AmountField label="Bins" min={1} max={256} {...amount('bins')} />
              <ChoiceField label="Voxel rule" options={RULE_OPTIONS} {...choice('rule')} />
              <AmountField label="Voxel scale" step="any" {...amount('scale')} />
              <ChoiceField label="Event window" options={WINDOW_OPTIONS} {...choice('window')} />
            </>
          )}
          {draft.fixedSize ? (
            <Field
              label="Fixed size"
              control={(id) => (
                <output id={id}>
                  {draft.fixedSize && describeSize(draft.fixedSize)}; other frames are padded or tiled
                </output>
              )}
            />
          ) : (
            <AmountField label="Size multiple" min={1} max={256} {...amount('sizeMultiple')} />
          )}
          <ChoiceField label="Value range" options={RANGE_OPTIONS} {...choice('range')} />
          <ChoiceField label="Mean matching" options={MATCH_OPTIONS} {...choice('match')} />
        </Fields>
        {error && (
          <p role="alert">
            <Message text={error} />
          </p>
        )}
        <footer>
          <button type="submit" disabled={isTrying}>
            {isTrying ? 'Trying it…' : 'Add model'}
          </button>
          <button type="button" onClick={dismissForm}>
            Don’t add
          </button>
        </footer>
      </form>
    </Dialog>
  );
}

export function ModelFormDialog(): ReactElement | null {
  const draft = useStore((state) => state.draft);
  return draft ? <Form key={JSON.stringify([draft.file, draft.form, draft.inputs])} draft={draft} /> : null;
}

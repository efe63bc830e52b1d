import type { ReactElement } from 'react';
import type { ModelSummary } from '../../contract/messages';
import { MOST_STEPS, type SettingsPatch } from '../../contract/settings';
import { changedRecipe, FEW_EVENTS } from '../../models/recipe';
import { setRepeat } from '../../state/models';
import { change } from '../../state/settings';
import { detach, useStore } from '../../state/store';
import { AmountField, ChoiceField, Fields } from '../widgets/Fields';
import { SliderField } from '../widgets/SliderField';
import { BRANCH_OPTIONS, MATCH_OPTIONS, VIEW_OPTIONS } from './options';

const TEMPORAL_OPTIONS = [
  { value: 'off', label: 'Off' },
  { value: 'on', label: `7 frames, below ${FEW_EVENTS} events` },
];

const SHARPEN_OPTIONS = [
  { value: 'on', label: 'By the events in the exposure' },
  { value: 'off', label: 'Off' },
];

function set(changes: SettingsPatch): void {
  detach(change(changes));
}

export function RecipeFields({
  id,
  recipe: own,
  repeat,
  stepsLabel,
  hasBranches,
}: ModelSummary): ReactElement {
  const changes = useStore((state) => state.settings.recipe);
  const { views, match, temporal, sharpen, branch, steps, stopAfter } = changedRecipe(own, changes);
  return (
    <>
      <h3>Recipe</h3>
      <Fields>
        <ChoiceField
          label="Views"
          options={VIEW_OPTIONS}
          value={views}
          isChanged={views !== own.views}
          onChange={(value) => set({ views: value })}
        />
        <ChoiceField
          label="Time average"
          options={TEMPORAL_OPTIONS}
          value={temporal ? 'on' : 'off'}
          isChanged={temporal !== own.temporal}
          onChange={(value) => set({ temporal: value === 'on' })}
        />
        <ChoiceField
          label="Mean matching"
          options={MATCH_OPTIONS}
          value={match}
          isChanged={match !== own.match}
          onChange={(value) => set({ match: value })}
        />
        {own.sharpen !== undefined && (
          <ChoiceField
            label="Sharpening"
            options={SHARPEN_OPTIONS}
            value={sharpen ? 'on' : 'off'}
            isChanged={sharpen !== own.sharpen}
            onChange={(value) => set({ sharpen: value === 'on' })}
          />
        )}
        {hasBranches && (
          <ChoiceField
            label="Network"
            options={BRANCH_OPTIONS}
            value={branch}
            isChanged={branch !== 'auto'}
            onChange={(value) => set({ branch: value })}
          />
        )}
        {(repeat ?? stepsLabel) && (
          <AmountField
            label={repeat?.label ?? stepsLabel ?? ''}
            min={1}
            max={MOST_STEPS}
            value={String(steps)}
            isChanged={steps !== own.steps}
            // A checkpoint's rounds are a fact about it, and are stored with it.
            onCommit={(count) =>
              repeat ? detach(setRepeat(id, Math.round(count))) : set({ steps: Math.round(count) })
            }
          />
        )}
      </Fields>
      {stepsLabel && (
        <SliderField
          label="Show the result after step"
          min={0}
          max={steps}
          step={1}
          value={stopAfter}
          onChange={(value) => set({ stopAfter: value >= steps ? null : Math.round(value) })}
        />
      )}
    </>
  );
}

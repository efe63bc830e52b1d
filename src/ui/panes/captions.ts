/** What each picture is, in words. The panes and the exported figure share them. */

import { CLEANING_LABELS, cleaningsOf } from '../../contract/cleanings';
import { counted, formatCount } from '../../contract/counts';
import { isFromCamera, readsEvents } from '../../contract/event-origin';
import type {
  EventOrigin,
  FilterSummary,
  Measurement,
  ModelSummary,
  OutputSummary,
} from '../../contract/messages';
import type { ViewSettings } from '../../contract/view-settings';
import { channelsOf } from '../../events/voxels';
import { nameOf } from '../../formats/paths';
import { describeSize } from '../../imaging/frame';
import { SEE_NET_EVENTS } from '../../models/event-spec';
import type { ModelGroup } from '../../models/model';
import type { StudyCell } from '../../state/lab/results';
import { degradationOfInput, modelNamed, type State, selectedModel } from '../../state/store';
import { eventView } from '../../state/view';
import { formatDuration, formatStops } from '../format';

export interface Caption {
  title: string;
  /** What the picture is, in a word or two. */
  tag?: string;
  detail?: string;
}

export const ORIGINS: Record<EventOrigin, string> = {
  recorded: 'recorded',
  simulated: 'simulated',
  synthesised: 'synthesised from the frames',
  none: 'none',
};
const WHOSE: Record<ModelGroup, string> = {
  ours: 'our weights',
  compact: 'our compact version',
  user: 'your weights',
  results: 'your results',
  baseline: 'baseline',
};
const MATCHING = {
  none: 'not mean matched',
  gain: 'mean matched',
  gamma: 'mean matched',
  curve: 'mean matched',
  shift: 'mean shifted',
};
const DIRECTIONS = { brightening: 'low model', darkening: 'high model' };

export function joined(parts: unknown[], separator = ' · '): string {
  return parts.filter((part) => typeof part === 'string' && part).join(separator);
}

export function shortLabelOf({ name, group }: ModelSummary): string {
  return group === 'compact' ? `${name} (compact)` : name;
}

export function inputCaption(state: State): Caption {
  const { input, isLive } = state;
  const degradation = degradationOfInput(state);
  const reduced = input?.reducedFrom ? `, reduced from ${describeSize(input.reducedFrom)}` : '';
  const blurUs = input?.exposure?.source === 'shutter' ? input.exposure.lengthUs : 0;
  return {
    title: 'Input',
    tag: joined(
      [
        isLive && 'live webcam',
        degradation && `degraded, ${formatStops(degradation.stops)}`,
        blurUs > 0 && `blurred over ${formatDuration(blurUs)}`,
      ],
      ', ',
    ),
    detail:
      input?.inputMean === undefined
        ? undefined
        : `${describeSize(input)}${reduced} · mean ${input.inputMean.toFixed(3)}`,
  };
}

export function referenceCaption({ input }: State): Caption {
  return {
    title: 'Reference',
    tag: input?.referenceSize && `${input.referenceSize}: another size, not scored`,
    detail: input?.referenceMean === undefined ? undefined : `mean ${input.referenceMean.toFixed(3)}`,
  };
}

/** Only a camera's events are filtered. */
export function cleaningCaption({ settings, input }: State): string | undefined {
  const names = cleaningsOf(settings.events).map((name) => CLEANING_LABELS[name]);
  const applies = isFromCamera(input?.eventOrigin);
  return applies && names.length > 0 ? `without ${names.join(', ')}` : undefined;
}

export function eventsCaption(state: State): Caption {
  const { input, output, view, settings } = state;
  if (!input) return { title: 'Events' };
  const { eventCount, eventSpanUs = 0, colourEvents, eventOrigin } = input;
  const model = selectedModel(state);
  const spec = model?.events ?? SEE_NET_EVENTS;
  const bins = channelsOf(spec);
  const { windowLength, windowOffsetMs } = settings.events;
  const views = {
    polarity: undefined,
    counts: 'counts',
    bin: `${spec.rule === 'anchored' ? 'channel' : 'bin'} ${Math.min(view.bin, bins - 1)} of ${bins}`,
    shown: model?.shows.at(view.shown)?.label.toLowerCase(),
  };
  const isUnused = output?.usedEvents === false && !output.file && eventCount !== 0;
  return {
    title: 'Events',
    tag: joined(
      [
        ORIGINS[eventOrigin],
        isUnused && 'not used',
        state.misfit !== undefined && state.misfit === state.recording?.id && 'fit doubtful',
      ],
      ', ',
    ),
    detail: joined([
      views[eventView(state)],
      cleaningCaption(state),
      eventCount && `${formatCount(eventCount)} in ${formatDuration(eventSpanUs)}`,
      colourEvents && `${counted(colourEvents.frames, 'frame')}, threshold ${colourEvents.threshold}`,
      !colourEvents && !input.filter && (windowLength !== 1 || windowOffsetMs !== 0) && 'window changed',
    ]),
  };
}

const CONTRASTS = {
  frames: 'estimated',
  blur: 'estimated',
  default: 'a default',
  simulator: 'as simulated',
  user: 'yours',
};

function filterFacts(
  { kind, contrast, instant, spanUs, eventCount, frames }: FilterSummary,
  usedEvents: boolean,
): string[] {
  const hasEvents = usedEvents && eventCount > 0 && spanUs > 0;
  const threshold = `threshold ${contrast.threshold.toFixed(2)}, ${CONTRASTS[contrast.method]}`;
  if (kind === 'edi') {
    if (hasEvents)
      return [
        `sharpened over ${formatDuration(spanUs)}${instant === 0.5 ? '' : `, at ${formatDuration(instant * spanUs)}`}`,
        threshold,
      ];
    return [`not sharpened: ${spanUs > 0 ? 'no events in the exposure' : 'the frame has no exposure'}`];
  }
  const read = frames > 0 && counted(frames, 'frame');
  if (!hasEvents) return [joined(['no events', read && `${read} alone`], ', ')];
  return [`${formatDuration(spanUs)} of events ${read ? `and ${read}` : 'alone'}`, threshold];
}

function recipeFacts(state: State, output: OutputSummary): unknown[] {
  const { recipe, frames, passes, direction, fixedTiles = 0, isPreview, sharpenedUs, carriedFrames } = output;
  const { cascade = 1, stepsLabel, isNetwork, takesB } = modelNamed(state, output.model) ?? {};
  const factors = joined(
    [
      cascade > 1 && `${cascade} stages`,
      recipe.views > 1 && `${recipe.views} views`,
      frames > 1 && `${frames} frames`,
    ],
    ' × ',
  );
  const label = stepsLabel?.replace(/^(?!Euler)./, (letter) => letter.toLowerCase());
  const steps = recipe.steps === 1 ? label?.replace(/(?<=ss)es$|(?<!s)s$/, '') : label;
  const stop = recipe.stopAfter < recipe.steps ? `${recipe.stopAfter} of ` : '';
  return [
    isPreview && 'preview',
    ...(output.filter ? filterFacts(output.filter, output.usedEvents) : []),
    passes > 1 ? `${passes} passes (${factors})` : recipe.temporal && !isPreview && '1 pass',
    steps && `${stop}${recipe.steps} ${steps}`,
    direction && DIRECTIONS[direction] + (recipe.branch === 'auto' ? '' : ', pinned'),
    fixedTiles > 1 && `${fixedTiles} tiles`,
    sharpenedUs && `sharpened over ${formatDuration(sharpenedUs)}`,
    carriedFrames !== undefined &&
      `state from ${carriedFrames ? counted(carriedFrames, 'earlier frame') : 'no earlier frames'}`,
    output.neighbourProblem && 'a neighbouring frame could not be read',
    MATCHING[recipe.match],
    isNetwork && !takesB && 'the network takes no B',
  ];
}

export function outputCaption(state: State, output = state.output): Caption {
  const model = modelNamed(state, output?.model);
  return {
    title: 'Output',
    tag: model && `${model.name}, ${WHOSE[model.group]}`,
    detail: output?.file
      ? `${nameOf(output.file)}, as saved · mean ${output.brightness.toFixed(3)}`
      : output &&
        joined([
          `B ${output.brightness.toFixed(3)}${output.fromReference ? ' from reference' : ''}`,
          ...recipeFacts(state, output),
        ]),
  };
}

/** What the wipe, the flip and the error maps hold the output against. */
export function comparand({ view, recording, input }: State): ViewSettings['against'] {
  if (view.against === 'other') return 'other';
  return view.against === 'reference' && recording?.hasReference && !input?.referenceSize
    ? 'reference'
    : 'input';
}

/** What sets the picture that the output is held against apart from the output, and then the reverse. */
export function sidesOf(state: State): [string, string] {
  const { other, output } = state;
  if (comparand(state) !== 'other') return [comparand(state), 'output'];
  if (!other || !output) return ['other output', 'output'];
  const facts = [other, output].map(({ model: id, brightness, usedEvents, file }) => {
    const model = modelNamed(state, id);
    return [
      model && shortLabelOf(model),
      !file && `B ${brightness.toFixed(2)}`,
      readsEvents(model) && `events ${usedEvents ? 'on' : 'off'}`,
    ];
  });
  const [left, right] = facts.map((own, side) =>
    joined(
      own.filter((fact, index) => fact !== facts[1 - side][index]),
      ', ',
    ),
  );
  return [left || 'same output', right || 'output'];
}

export function errorCaption(state: State): string {
  const [other, own] = sidesOf(state);
  const { output, errorGain } = state.view;
  const top = Math.round(255 / errorGain);
  return output === 'signed'
    ? `${own} − ${other}, ±${top} levels`
    : `|${own} − ${other}|, 0 to ${top} levels`;
}

export function scoresText({ psnr, ssim, mean }: Measurement): string {
  return psnr === undefined ? `mean ${mean.toFixed(3)}` : `${psnr.toFixed(2)} dB · SSIM ${ssim?.toFixed(3)}`;
}

export function cellCaption(state: State, { title, result }: StudyCell): Caption {
  if (!result) return { title };
  const { detail } = outputCaption(state, result.summary);
  const model = modelNamed(state, result.summary.model);
  const isModels = state.study?.spec.kind === 'models';
  const scores = result.region ? `region: ${scoresText(result.region)}` : scoresText(result.measurement);
  const origin = result.summary.usedEvents ? `${result.input.eventOrigin} events` : 'no events';
  return isModels && model
    ? {
        title: shortLabelOf(model),
        tag: WHOSE[model.group],
        detail: joined([
          scores,
          result.input.reducedFrom && `reduced to ${describeSize(result.input)}`,
          !result.summary.file && origin,
          detail,
        ]),
      }
    : { title, detail: scores };
}

export const MATCH_OPTIONS = [
  { value: 'none', label: 'None' },
  { value: 'curve', label: 'By a curve' },
  { value: 'gain', label: 'By a gain' },
  { value: 'gamma', label: 'By a gamma' },
  { value: 'shift', label: 'By one shift' },
] as const;

export const VIEW_OPTIONS = [
  { value: 1, label: 'One' },
  { value: 4, label: 'The mean of four flips' },
  { value: 8, label: 'Eight flips and turns' },
] as const;

export const RULE_OPTIONS = [
  { value: 'sign', label: 'Sign of the polarity sum (SEE-Net)' },
  { value: 'sum', label: 'Polarity sum' },
  { value: 'bilinear', label: 'Bilinear in time' },
  { value: 'anchored', label: 'Running sums from the frame’s instant' },
] as const;

export const WINDOW_OPTIONS = [
  { value: 'around', label: 'Previous frame to next (SEE-Net)' },
  { value: 'before', label: 'Previous frame to this one' },
  { value: 'after', label: 'This frame to the next' },
  { value: 'exposure', label: 'The frame’s exposure' },
] as const;

export const RANGE_OPTIONS = (['0 to 1', '−1 to 1', '0 to 255'] as const).map((value) => ({
  value,
  label: value,
}));

export const BRANCH_OPTIONS = [
  { value: 'auto', label: 'Low if B is above the mean' },
  { value: 'brightening', label: 'Always the low one' },
  { value: 'darkening', label: 'Always the high one' },
] as const;

/** LLVE-SEG's, which the form for a lone graph does not offer. */
export const COLOUR_RULE = { value: 'colour', label: 'Synthetic, by colour and polarity' };
export const FIVE_FRAMES = { value: 'five', label: 'Five frames' };

export const EXPOSURE_OPTIONS = [
  { value: 'ms', label: 'Milliseconds' },
  { value: 's', label: 'Seconds' },
  { value: 'interval', label: 'A share of the frame interval' },
] as const;

export const AXES_OPTIONS = [
  { value: 'first', label: 'Channels first (PyTorch)' },
  { value: 'last', label: 'Channels last (TensorFlow)' },
] as const;

export const SHOWN_OPTIONS = [
  { value: 'picture', label: 'Shown as a picture' },
  { value: 'mask', label: 'Shown as a map from 0 to 1' },
  { value: 'polarity', label: 'Shown as events' },
  { value: 'none', label: 'Not shown' },
] as const;

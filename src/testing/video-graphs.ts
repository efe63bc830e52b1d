import { ANY_IMAGE, onnx } from './onnx-files';

const ANY_CLIP = [1, 3, 3, 'height', 'width'];
const HALVE = { kernel_shape: [2, 2], strides: [2, 2] };

/** Its picture, and its next state, is the mean of the frame and the state. */
export const FADING = onnx({
  inputs: { image: ANY_IMAGE, state: ANY_IMAGE },
  outputs: { y: ANY_IMAGE, new_state: ANY_IMAGE },
  weights: { half: { values: [0.5] } },
  nodes: [
    ['Add', ['image', 'state'], 'sum'],
    ['Mul', ['sum', 'half'], 'y'],
    ['Identity', ['y'], 'new_state'],
  ],
});

/** Its state is half the frame's size, and adds up the frames' means times B. */
export const COARSE_STATE = onnx({
  inputs: { image: ANY_IMAGE, b: [1], h: [1, 3, 'rows', 'columns'] },
  outputs: { h_out: [1, 3, 'rows', 'columns'], y: ANY_IMAGE },
  nodes: [
    ['Mul', ['image', 'b'], 'scaled'],
    ['AveragePool', ['scaled'], 'small', HALVE],
    ['Add', ['small', 'h'], 'h_out'],
    ['GlobalAveragePool', ['h'], 'seen'],
    ['Add', ['scaled', 'seen'], 'y'],
  ],
});

/** Gives back three frames, on a time axis after the colours', each times its own factor. */
export const COLOURS_THEN_TIME = onnx({
  inputs: { clip: [1, 3, 'time', 'height', 'width'] },
  outputs: { y: [1, 3, 'time', 'height', 'width'] },
  weights: { factors: { shape: [3, 1, 1], values: [0.25, 0.5, 0.75] } },
  nodes: [['Mul', ['clip', 'factors'], 'y']],
});

/** The same, with time first. */
export const TIME_THEN_COLOURS = onnx({
  inputs: { clip: ANY_CLIP },
  outputs: { y: ANY_CLIP },
  weights: { factors: { shape: [3, 1, 1, 1], values: [0.25, 0.5, 0.75] } },
  nodes: [['Mul', ['clip', 'factors'], 'y']],
});

/** Keeps red, halves green and drops blue. */
export const CHANNELS_LAST = onnx({
  inputs: { x: [1, 'height', 'width', 3] },
  output: [1, 'height', 'width', 3],
  weights: { factors: { shape: [3], values: [1, 0.5, 0] } },
  nodes: [['Mul', ['x', 'factors'], 'y']],
});

/** An illumination map comes before the result, as in SCI. */
export const TWO_PICTURES = onnx({
  outputs: { illumination: ANY_IMAGE, enhanced: ANY_IMAGE, coarse: [1, 3, 'rows', 'columns'] },
  nodes: [
    ['Sigmoid', ['x'], 'illumination'],
    ['Sqrt', ['x'], 'enhanced'],
    ['AveragePool', ['x'], 'coarse', HALVE],
  ],
});

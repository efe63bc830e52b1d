import { BACKBONES } from '../models/lpips';
import { safetensors } from './checkpoint-files';

/** From 0 to 1, by a formula that is as easily written in NumPy. */
export function seeded(count, seed) {
  return new Float64Array(count).map((_, index) => {
    const i = (index + seed * 7919) % 2003;
    return ((i * i * 31 + i * 17) % 2003) / 2003;
  });
}

/** Seeded weights in the shapes of torchvision's and of LPIPS's authors'. */
export function lpipsFiles(network) {
  const { blocks, widths } = BACKBONES[network];
  let inputs = 3;
  const convolutions = blocks.flatMap((layers, block) =>
    layers.flatMap((layer) => {
      const side = (network === 'alex' && [11, 5][block]) || 3;
      const [width, fan] = [widths[block], inputs * side * side];
      const values = (count, scale) =>
        new Float32Array(seeded(count, layer + 1).map((value) => (value - 0.5) * scale));
      const kernel = {
        key: `features.${layer}.weight`,
        shape: [width, inputs, side, side],
        values: values(width * fan, 5 / Math.sqrt(fan)),
      };
      inputs = width;
      return [kernel, { key: `features.${layer}.bias`, shape: [width], values: values(width, 0.1) }];
    }),
  );
  const linear = widths.map((width, block) => ({
    key: `lin${block}.model.1.weight`,
    shape: [1, width, 1, 1],
    values: new Float32Array(seeded(width, 50 + block)),
  }));
  return { backbone: safetensors(convolutions), linear: safetensors(linear) };
}

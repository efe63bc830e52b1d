import { expect, test } from 'vitest';
import { paint } from '../testing/synthetic';
import { score } from './scores';

const first = (x, y) => [x * 7 + y * 3, x * y, x * x + 5].map((value) => value % 256);
const second = (x, y) => [x * 7 + y * 4, x * y + (x % 3) * 9, x * x + y * y].map((value) => value % 256);

// The expected values are scikit-image's, for the same two patterns.
test.each([
  [31, 17, 13.214113820089086, 0.6877734073924221, 0.10940457144274533],
  [4, 9, 23.37449521359592, 0.6118388996562257, 0.040050835148874364],
])('scores a %i × %i pair as the challenge does', (width, height, psnr, ssim, l1) => {
  expect(score(paint(width, height, first), paint(width, height, second))).toEqual({
    psnr: expect.closeTo(psnr, 9),
    ssim: expect.closeTo(ssim, 9),
    l1: expect.closeTo(l1, 9),
  });
});

test.each([1, 20])('identical frames %i wide score 100 dB and 1', (side) => {
  expect(score(paint(side, side, first), paint(side, side, first))).toEqual({
    psnr: 100,
    ssim: expect.closeTo(1, 9),
    l1: 0,
  });
});

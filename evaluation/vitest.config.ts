import { defineConfig } from 'vitest/config';
import base from '../vite.config.ts';

export default defineConfig({
  ...base,
  test: {
    ...base.test,
    include: ['evaluation/*.evaluation.ts'],
    testTimeout: 3_600_000,
    fileParallelism: false,
  },
});

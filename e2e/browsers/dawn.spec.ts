import { spawn } from 'node:child_process';
import { BIN, finished } from '../../src/testing/command';
import { BUILT_IN_MODELS, expect, test } from '../support/app';

test('on Dawn, every model matches the CPU, and the default keeps to its counts', async () => {
  test.setTimeout(900_000);
  const prefix = process.env.EVLUX_FIREFOX;
  test.skip(!prefix && !process.env.EVLUX_REQUIRE_BROWSERS, 'needs the lavapipe of EVLUX_FIREFOX');
  const env = { ...process.env, VK_ICD_FILENAMES: `${prefix}/share/vulkan/icd.d/lvp_icd.x86_64.json` };
  const { code, stdout, stderr } = await finished(
    spawn(process.execPath, [BIN, 'bench', '--backend', 'webgpu', '--json'], { env }),
  );
  expect(code, stderr).toBe(0);
  const { moveDispatches, frameDispatches, shaders, parity, tuned } = JSON.parse(stdout);
  expect(Object.keys(parity).sort()).toEqual(BUILT_IN_MODELS.toSorted());
  expect(tuned.trials).toMatchObject([
    { graph: 'encode.onnx', way: 'captured', passes: true },
    { graph: 'encode.onnx', way: 'fp16', passes: true, isUsed: true },
    { graph: 'decode.onnx', way: 'captured', passes: true, isUsed: true },
  ]);
  expect(moveDispatches).toBeGreaterThan(0);
  expect(moveDispatches).toBeLessThanOrEqual(12);
  expect(frameDispatches).toBeLessThanOrEqual(120);
  // The page has three more, which draw.
  expect(shaders + 3).toBeLessThanOrEqual(40);
});

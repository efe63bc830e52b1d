// One thread a pixel of a band: follows the filter's state through all its steps.

struct Params {
  first: u32,
  area: u32,
  steps: u32,
  frameCount: u32,
  black: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> stepSums: array<i32>;
@group(0) @binding(2) var<storage, read> stepSeconds: array<f32>;
// The band's pixels, frame after frame.
@group(0) @binding(3) var<storage, read> frames: array<u32>;
@group(0) @binding(4) var<storage, read_write> change: array<f32>;

fn valueAt(frame: u32, pixel: u32) -> f32 {
  return dot(unpack4x8unorm(frames[frame * params.area + pixel]).rgb, vec3f(1.0 / 3));
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var i = id.x; i < params.area; i += groups.x * WORKGROUP) {
    var state = 0.0;
    for (var step = 0u; step < params.steps; step++) {
      let fired = f32(stepSums[step * params.area + i]) / LOG_UNIT;
      if (step + 1 >= params.frameCount) {
        state = state * exp(-stepSeconds[step] * BLIND_CUTOFF) + fired;
        continue;
      }
      let value = valueAt(step + 1, i);
      let seen = CAMERA_GAMMA * log(mix(params.black, WHITE, value) / mix(params.black, WHITE, valueAt(step, i)));
      let trust = saturate(min(value, 1 - value) / MARGIN);
      state = (state + fired - seen) * exp(-stepSeconds[step] * mix(BLIND_CUTOFF, CUTOFF, trust));
    }
    change[params.first + i] = state;
  }
}

// One thread a pixel of a band: log sharp less log blurred.

struct Params {
  first: u32,
  area: u32,
  // From the exposure's middle to the instant that is shown.
  steps: i32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> stepSums: array<i32>;
@group(0) @binding(2) var<storage, read_write> change: array<f32>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var i = id.x; i < params.area; i += groups.x * WORKGROUP) {
    var moved = 0;
    for (var step = min(params.steps, 0); step < max(params.steps, 0); step++) {
      moved += sign(params.steps) * stepSums[u32(EDI_STEPS / 2 + step) * params.area + i];
    }
    change[params.first + i] = f32(moved) / LOG_UNIT - doubleIntegral(i, params.area, EDI_STEPS, 1.0 / LOG_UNIT);
  }
}

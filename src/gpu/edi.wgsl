// One thread a pixel of a band: log sharp less log blurred.

struct Params {
  first: u32,
  area: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> stepSums: array<i32>;
@group(0) @binding(2) var<storage, read_write> change: array<f32>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var i = id.x; i < params.area; i += groups.x * WORKGROUP) {
    change[params.first + i] = -doubleIntegral(i, params.area, EDI_STEPS, 1.0 / LOG_UNIT);
  }
}

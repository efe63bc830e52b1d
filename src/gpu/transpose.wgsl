// One thread a value of the result.

struct Params {
  rows: u32,
  columns: u32,
  run: u32,
  count: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> values: array<f32>;
@group(0) @binding(2) var<storage, read_write> result: array<f32>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var i = id.x; i < params.count; i += groups.x * WORKGROUP) {
    let cell = i / params.run;
    let row = cell % params.rows;
    let column = cell / params.rows;
    result[i] = values[(row * params.columns + column) * params.run + i % params.run];
  }
}

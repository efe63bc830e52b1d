// Turns the integer sums into the grid's floats, in place.

struct Params {
  count: u32,
  signOnly: u32,
  scale: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> cells: array<i32>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var i = id.x; i < params.count; i += groups.x * WORKGROUP) {
    let sum = cells[i];
    if (sum != 0) {
      cells[i] = bitcast<i32>(f32(select(sum, sign(sum), params.signOnly == 1)) * params.scale);
    }
  }
}

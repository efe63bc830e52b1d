// Turns each pixel's net polarity into its colour, in place.

struct Params {
  area: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> palette: array<i32>;
@group(0) @binding(2) var<storage, read_write> pixels: array<i32>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var i = id.x; i < params.area; i += groups.x * WORKGROUP) {
    pixels[i] = palette[clamp(pixels[i], -STRONGEST, STRONGEST) + STRONGEST];
  }
}

// One thread a pixel: smooths the change in log intensity, and applies it to three planes in place.

struct Params {
  size: vec2i,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> change: array<f32>;
@group(0) @binding(2) var<storage, read_write> planes: array<f32>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let area = u32(params.size.x * params.size.y);
  for (var i = id.x; i < area; i += groups.x * WORKGROUP) {
    let pixel = vec2i(i32(i) % params.size.x, i32(i) / params.size.x);
    var sum = 0.0;
    for (var n = 0; n < 9; n++) {
      let offset = vec2i(n % 3, n / 3) - 1;
      let place = clamp(pixel + offset, vec2i(0), params.size - 1);
      let weights = 2 - abs(offset);
      sum += f32(weights.x * weights.y) * change[place.y * params.size.x + place.x];
    }
    let factor = exp(sum / 16 / CAMERA_GAMMA);
    for (var at = i; at < 3 * area; at += area) { planes[at] *= factor; }
  }
}

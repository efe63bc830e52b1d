// One thread a pixel. The twin of `despeckle` in imaging/log-change.ts.

struct Params {
  size: vec2i,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> plane: array<f32>;
@group(0) @binding(2) var<storage, read_write> result: array<f32>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var i = id.x; i < u32(params.size.x * params.size.y); i += groups.x * WORKGROUP) {
    let pixel = vec2i(i32(i) % params.size.x, i32(i) / params.size.x);
    var bounds = vec2f(0);
    for (var n = 0; n < 9; n++) {
      let place = pixel + vec2i(n % 3, n / 3) - 1;
      if (n == 4 || any(place < vec2i(0)) || any(place >= params.size)) { continue; }
      let other = plane[place.y * params.size.x + place.x];
      bounds = vec2f(min(bounds.x, other), max(bounds.y, other));
    }
    result[i] = clamp(plane[i], bounds.x, bounds.y);
  }
}

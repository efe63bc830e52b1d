// One thread a pixel: appends the events of its change between two frames.

struct Params {
  pixels: u32,
  width: u32,
  step: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> before: array<u32>;
@group(0) @binding(2) var<storage, read> after: array<u32>;
// Row n holds the times of a pixel that fires n events.
@group(0) @binding(3) var<storage, read> times: array<array<u32, MOST_PER_PIXEL>>;
@group(0) @binding(4) var<storage, read_write> written: atomic<u32>;
@group(0) @binding(5) var<storage, read_write> events: array<vec2u>;

fn colourSum(rgba: u32) -> i32 {
  return i32((rgba & 255) + ((rgba >> 8) & 255) + ((rgba >> 16) & 255));
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var i = id.x; i < params.pixels; i += groups.x * WORKGROUP) {
    let change = colourSum(after[i]) - colourSum(before[i]);
    let count = min(u32(abs(change)) / params.step, MOST_PER_PIXEL);
    if (count == 0) { continue; }
    let address = (i % params.width) | ((i / params.width) << 15) | (u32(change > 0) << 30);
    let start = atomicAdd(&written, count);
    for (var n = 0u; n < count; n++) {
      events[start + n] = vec2u(times[count][n], address);
    }
  }
}

// One thread an event: adds its polarity, in fixed point, to its cell or its two nearest cells.

struct Params {
  start: u32,
  count: u32,
  // Moves a time from its buffer's origin to the window's start. It may wrap.
  shift: u32,
  bins: u32,
  bilinear: u32,
  span: u32,
  corner: vec2u,
  size: vec2u,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> events: array<vec2u>;
// The first time of each bin, and then the first time that is in none.
@group(0) @binding(2) var<storage, read> edges: array<u32>;
@group(0) @binding(3) var<storage, read_write> cells: array<atomic<i32>>;

fn binOf(time: u32) -> u32 {
  var low = 0u;
  var high = params.bins;
  while (low < high) {
    let middle = (low + high + 1) / 2;
    if (edges[middle] <= time) { low = middle; } else { high = middle - 1; }
  }
  return low;
}

fn add(bin: u32, place: vec2u, amount: i32) {
  if (bin < params.bins) {
    atomicAdd(&cells[(bin * params.size.y + place.y) * params.size.x + place.x], amount);
  }
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var i = id.x; i < params.count; i += groups.x * WORKGROUP) {
    let event = events[params.start + i] + vec2u(params.shift, 0);
    // Left of or above the region this wraps, and so fails the size test too.
    let place = vec2u(event.y & 0x7fff, (event.y >> 15) & 0x7fff) - params.corner;
    if (any(place >= params.size)) { continue; }
    let polarity = 2 * i32(event.y >> 30) - 1;
    if (params.bilinear == 1) {
      let position = f32(event.x) / f32(params.span) * f32(params.bins - 1);
      let share = i32(round(fract(position) * BILINEAR_UNIT));
      add(u32(position), place, polarity * (BILINEAR_UNIT - share));
      add(u32(position) + 1, place, polarity * share);
    } else {
      add(binOf(event.x), place, polarity);
    }
  }
}

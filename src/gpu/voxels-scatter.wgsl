// One thread an event: adds its weight, in fixed point, to its cell or its two nearest cells.

struct Params {
  part: Part,
  bins: u32,
  bilinear: u32,
  span: u32,
  // Of an OFF event, and of an ON event.
  weights: vec2i,
}

@group(0) @binding(3) var<storage, read_write> cells: array<atomic<i32>>;

fn add(bin: u32, event: Event, amount: i32) {
  if (bin < params.bins) { atomicAdd(&cells[cellOf(bin, event)], amount); }
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var i = id.x; i < params.part.count; i += groups.x * WORKGROUP) {
    let event = eventAt(i);
    if (!isInRegion(event)) { continue; }
    let weight = params.weights[event.isOn];
    if (params.bilinear == 1) {
      let position = f32(event.time) / f32(params.span) * f32(params.bins - 1);
      let share = i32(round(fract(position) * BILINEAR_UNIT));
      add(u32(position), event, weight * (BILINEAR_UNIT - share));
      add(u32(position) + 1, event, weight * share);
    } else {
      add(binOf(event.time, 0, params.bins), event, weight);
    }
  }
}

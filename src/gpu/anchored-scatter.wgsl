// One thread an event: adds it to its bin of the window, its count and its step of the exposure.

struct Params {
  part: Part,
  bins: u32,
  steps: u32,
  // The first of the two channels of counts, or 0 for none.
  countChannel: u32,
}

@group(0) @binding(3) var<storage, read_write> cells: array<atomic<i32>>;
@group(0) @binding(4) var<storage, read_write> stepSums: array<atomic<i32>>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var i = id.x; i < params.part.count; i += groups.x * WORKGROUP) {
    let event = eventAt(i);
    let bin = binOf(event.time, 0, params.bins);
    if (!isInRegion(event) || bin == params.bins) { continue; }
    let polarity = 2 * i32(event.isOn) - 1;
    atomicAdd(&cells[cellOf(bin, event)], polarity);
    if (params.countChannel > 0) {
      atomicAdd(&cells[cellOf(params.countChannel + 2 * bin / params.bins, event)], 1);
    }
    if (params.steps == 0) { continue; }
    let step = binOf(event.time, params.bins + 1, params.steps);
    if (step < params.steps) { atomicAdd(&stepSums[cellOf(step, event)], polarity); }
  }
}

// Each workgroup counts its share of the values locally, then adds its counts to the total.

struct Params {
  count: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> values: array<f32>;
@group(0) @binding(2) var<storage, read_write> counts: array<atomic<u32>>;

var<workgroup> localCounts: array<atomic<u32>, HISTOGRAM_BINS>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var i = id.x; i < params.count; i += groups.x * WORKGROUP) {
    let bin = clamp(values[i] * BINS_PER_UNIT + 0.5, 0, HISTOGRAM_BINS - 1);
    atomicAdd(&localCounts[u32(bin)], 1);
  }
  workgroupBarrier();
  for (var bin = id.x % WORKGROUP; bin < HISTOGRAM_BINS; bin += WORKGROUP) {
    let count = atomicLoad(&localCounts[bin]);
    if (count > 0) { atomicAdd(&counts[bin], count); }
  }
}

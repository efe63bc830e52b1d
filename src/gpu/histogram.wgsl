// Each workgroup counts its share of the values locally, then adds its counts to the total.
// A bin has two words there: its count, and the sum of its values' fine steps.

struct Params {
  count: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> values: array<f32>;
@group(0) @binding(2) var<storage, read_write> counts: array<atomic<u32>>;

// Workgroup memory has room for one word a bin: the count, and above it the sum of the fine steps.
const COUNT_BITS = 13u;

var<workgroup> localCounts: array<atomic<u32>, HISTOGRAM_BINS>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var i = id.x; i < params.count; i += groups.x * WORKGROUP) {
    let step = u32(clamp(values[i] * STEPS_PER_UNIT + 0.5, 0, HISTOGRAM_BINS * FINE_STEPS - 1));
    atomicAdd(&localCounts[step / FINE_STEPS], 1 + ((step % FINE_STEPS) << COUNT_BITS));
  }
  workgroupBarrier();
  for (var bin = id.x % WORKGROUP; bin < HISTOGRAM_BINS; bin += WORKGROUP) {
    let packed = atomicLoad(&localCounts[bin]);
    if (packed > 0) {
      atomicAdd(&counts[2 * bin], packed % (1u << COUNT_BITS));
      atomicAdd(&counts[2 * bin + 1], packed >> COUNT_BITS);
    }
  }
}

// One thread a pixel: turns its integer sums into the grid's floats, in place.

struct Params {
  area: u32,
  bins: u32,
  steps: u32,
  thresholdCount: u32,
  countChannel: u32,
  scale: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> stepSums: array<i32>;
@group(0) @binding(2) var<storage, read> thresholds: array<f32>;
@group(0) @binding(3) var<storage, read_write> cells: array<i32>;

fn store(channel: u32, pixel: u32, value: f32) {
  cells[channel * params.area + pixel] = bitcast<i32>(value * params.scale);
}

fn outwards(count: u32, side: i32, distance: u32) -> u32 {
  return select(count / 2 - 1 - distance, count / 2 + distance, side > 0);
}

fn finishSide(pixel: u32, side: i32) {
  var sum = 0;
  for (var distance = 0u; distance < params.bins / 2; distance++) {
    let bin = outwards(params.bins, side, distance);
    sum += side * cells[bin * params.area + pixel];
    store(bin, pixel, f32(sum));
  }
  sum = 0;
  for (var distance = 0u; distance < params.steps / 2; distance++) {
    let step = outwards(params.steps, side, distance);
    sum += side * stepSums[step * params.area + pixel];
    if ((distance + 1) % STEPS_PER_BIN == 0) { store(params.bins + step / STEPS_PER_BIN, pixel, f32(sum)); }
  }
  if (params.countChannel > 0) {
    let channel = params.countChannel + u32(side > 0);
    store(channel, pixel, f32(cells[channel * params.area + pixel]));
  }
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var pixel = id.x; pixel < params.area; pixel += groups.x * WORKGROUP) {
    finishSide(pixel, -1);
    finishSide(pixel, 1);
    let first = params.bins + params.steps / STEPS_PER_BIN;
    for (var i = 0u; i < params.thresholdCount; i++) {
      store(first + i, pixel, doubleIntegral(pixel, params.area, params.steps, thresholds[i]));
    }
  }
}

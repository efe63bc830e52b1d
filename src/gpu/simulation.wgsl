// One thread a pixel: follows its log intensity through an interval and appends its events.
// All in integers, step for step as events/simulation.ts.

struct Params {
  size: vec2i,
  offsetBefore: vec2i,
  offsetAfter: vec2i,
  onThreshold: i32,
  offThreshold: i32,
  smallestThreshold: i32,
  mismatch: i32,
  leakPerStep: i32,
  noiseChance: u32,
  sensorKey: u32,
  noiseKey: u32,
  bayer: u32,
  hasMemory: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> before: array<u32>;
@group(0) @binding(2) var<storage, read> after: array<u32>;
@group(0) @binding(3) var<storage, read> logTable: array<i32>;
@group(0) @binding(4) var<storage, read_write> memory: array<i32>;
// Counts the firings that did not fit too, so that the caller can try again with more room.
@group(0) @binding(5) var<storage, read_write> fired: atomic<u32>;
@group(0) @binding(6) var<storage, read_write> firings: array<vec2u>;

fn hash(value: u32) -> u32 {
  let state = value * 747796405u + 2891336453u;
  let word = ((state >> ((state >> 28) + 4)) ^ state) * 277803737u;
  return (word >> 22) ^ word;
}

fn bytesOf(word: u32) -> vec4i {
  return vec4i((vec4u(word) >> vec4u(0, 8, 16, 24)) & vec4u(255));
}

fn sensed(rgba: u32, pixel: vec2i) -> i32 {
  let colour = bytesOf(rgba);
  if (params.bayer == 1) { return colour[(pixel.x & 1) + (pixel.y & 1)]; }
  return (dot(colour.rgb, vec3i(77, 150, 29)) + 128) >> 8;
}

fn sceneAt(place: vec2i, pixel: vec2i, step: i32) -> i32 {
  let period = max(2 * params.size - 2, vec2i(1));
  let folded = abs(place) % period;
  let mirrored = select(period - folded, folded, folded < params.size);
  let i = mirrored.y * params.size.x + mirrored.x;
  return sensed(before[i], pixel) * (STEPS - step) + sensed(after[i], pixel) * step;
}

fn levelAt(pixel: vec2i, step: i32) -> i32 {
  let offset = (params.offsetBefore * (STEPS - step) + params.offsetAfter * step) * SUBPIXELS / STEPS;
  let far = offset & vec2i(SUBPIXELS - 1);
  let near = SUBPIXELS - far;
  let corner = pixel + (offset >> vec2u(4));
  let upper = sceneAt(corner, pixel, step) * near.x + sceneAt(corner + vec2i(1, 0), pixel, step) * far.x;
  let lower = sceneAt(corner + vec2i(0, 1), pixel, step) * near.x + sceneAt(corner + 1, pixel, step) * far.x;
  return logTable[(upper * near.y + lower * far.y) / (STEPS * SUBPIXELS)];
}

fn threshold(mean: i32, address: u32) -> i32 {
  let spread = dot(bytesOf(hash(params.sensorKey ^ hash(address))), vec4i(1)) - 510;
  return max(mean + ((spread * params.mismatch) >> 10), params.smallestThreshold);
}

fn fire(tick: i32, address: u32) {
  let place = atomicAdd(&fired, 1);
  if (place < arrayLength(&firings)) { firings[place] = vec2u(u32(tick), address); }
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var i = id.x; i < u32(params.size.x * params.size.y); i += groups.x * WORKGROUP) {
    let pixel = vec2i(i32(i) % params.size.x, i32(i) / params.size.x);
    let on = threshold(params.onThreshold, 2 * i + 1);
    let off = threshold(params.offThreshold, 2 * i);
    var level = levelAt(pixel, 0);
    var remembered = select(level, memory[i], params.hasMemory == 1);
    for (var step = 0; step < STEPS; step++) {
      let reached = levelAt(pixel, step + 1);
      let change = reached - level;
      remembered -= params.leakPerStep;
      while (reached - remembered >= on || remembered - reached >= off) {
        let rising = reached > remembered;
        remembered += select(-off, on, rising);
        let tick = select((remembered - level) * TICKS / change, 0, change == 0);
        fire(step * TICKS + clamp(tick, 0, TICKS - 1), 2 * i + u32(rising));
      }
      let chance = hash(params.noiseKey ^ hash(i * STEPS + u32(step)));
      if (chance < params.noiseChance) {
        fire(step * TICKS + i32(hash(chance) % TICKS), 2 * i + (hash(chance) >> 31));
      }
      level = reached;
    }
    memory[i] = remembered;
  }
}

// One workgroup bisects for the tone; its threads share the histogram's bins.

struct Params {
  count: u32,
  brightness: f32,
  method: u32,
}

const BINS_PER_THREAD = HISTOGRAM_BINS / WORKGROUP;
const UNCHANGED = Tone(LARGEST_VALUE, 1, 1, 0, 0, 0);

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> counts: array<vec2u>;
@group(0) @binding(2) var<storage, read_write> result: Tone;

var<workgroup> sums: array<f32, WORKGROUP>;
var<workgroup> groupCounts: array<u32, WORKGROUP>;

fn meanOfBin(bin: u32) -> f32 {
  return (f32(bin * FINE_STEPS) + f32(counts[bin].y) / max(f32(counts[bin].x), 1)) / STEPS_PER_UNIT;
}

fn shortfall(tone: Tone, thread: u32) -> f32 {
  var sum = 0.0;
  for (var bin = thread; bin < HISTOGRAM_BINS; bin += WORKGROUP) {
    sum += f32(counts[bin].x) * applyTone(meanOfBin(bin), tone);
  }
  sums[thread] = sum;
  for (var half = WORKGROUP / 2u; half > 0; half /= 2) {
    workgroupBarrier();
    if (thread < half) { sums[thread] += sums[thread + half]; }
  }
  return params.brightness - workgroupUniformLoad(&sums[0]) / f32(params.count);
}

// Searches down from white, first by groups of bins.
fn whiteOf(thread: u32) -> f32 {
  var inGroup = 0u;
  for (var i = 0u; i < BINS_PER_THREAD; i++) { inGroup += counts[thread * BINS_PER_THREAD + i].x; }
  groupCounts[thread] = inGroup;
  workgroupBarrier();
  var spare = params.count / VALUES_PER_CLIPPED;
  var group = WORKGROUP - 1u;
  while (group > 0 && groupCounts[group] <= spare) {
    spare -= groupCounts[group];
    group--;
  }
  var bin = (group + 1) * BINS_PER_THREAD - 1;
  while (bin > 0 && counts[bin].x <= spare) {
    spare -= counts[bin].x;
    bin--;
  }
  return select(min(meanOfBin(bin), 1), 1, meanOfBin(bin) < BLACK);
}

fn liftOf(missing: f32) -> f32 {
  var black = 0u;
  for (var bin = 0u; bin < u32(round(BLACK * STEPS_PER_UNIT / FINE_STEPS)); bin++) { black += counts[bin].x; }
  if (black == 0 || missing <= 0) { return 0; }
  let headroom = 1 - params.brightness;
  let wanted = params.brightness - HEADROOM * headroom * f32(params.count - black) / f32(black);
  return clamp(wanted, 0, missing / (headroom + missing));
}

// Brightens as `amount` goes from -1 to 1.
fn vary(start: Tone, method: u32, white: f32, amount: f32) -> Tone {
  var tone = start;
  if (method == GAMMA) { tone.gamma = exp2(-MAX_LOG2_GAMMA * amount); }
  if (method == GAIN) { tone.gain = exp2(MAX_LOG2_GAIN * amount); }
  if (method == CURVE) {
    tone.gain = exp2(MAX_LOG2_CURVE_GAIN * amount);
    tone.shoulder = max(tone.gain - 1 / white, 0);
  }
  return tone;
}

fn refine(tone: Tone, method: u32, white: f32, thread: u32) -> Tone {
  if (abs(shortfall(tone, thread)) < TOLERANCE) { return tone; }
  var amount = 0.0;
  for (var step = 1; step <= BISECTIONS; step++) {
    let tooDark = shortfall(vary(tone, method, white, amount), thread) > 0;
    amount += select(-1.0, 1.0, tooDark) * exp2(f32(-step));
  }
  return vary(tone, method, white, amount);
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(local_invocation_index) thread: u32) {
  var tone = UNCHANGED;
  if (params.method == SHIFT) {
    tone.shift = shortfall(tone, thread);
  } else if (params.method != NONE) {
    tone.lift = liftOf(shortfall(tone, thread));
    if (params.method == CURVE) { tone.ceiling = 1; }
    tone = refine(tone, params.method, whiteOf(thread), thread);
    if (params.method == GAMMA) { tone = refine(tone, GAIN, 1, thread); }
  }
  if (thread == 0) { result = tone; }
}

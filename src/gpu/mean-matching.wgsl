// One workgroup bisects for the tone; its threads share the histogram's bins.

struct Params {
  count: u32,
  brightness: f32,
  firstKnob: u32,
}

const GAMMA = 0u;
const GAIN = 1u;
const LIFT = 2u;
const SHIFT = 4u;

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> counts: array<vec2u>;
@group(0) @binding(2) var<storage, read_write> result: Tone;

var<workgroup> sums: array<f32, WORKGROUP>;
var<workgroup> total: f32;

fn shortfall(tone: Tone, thread: u32) -> f32 {
  var sum = 0.0;
  for (var bin = thread; bin < HISTOGRAM_BINS; bin += WORKGROUP) {
    let count = f32(counts[bin].x);
    let meanStep = f32(bin * FINE_STEPS) + f32(counts[bin].y) / max(count, 1);
    sum += count * applyTone(meanStep / STEPS_PER_UNIT, tone);
  }
  sums[thread] = sum;
  workgroupBarrier();
  if (thread == 0) {
    for (var other = 1; other < WORKGROUP; other++) { sum += sums[other]; }
    total = sum;
  }
  return params.brightness - workgroupUniformLoad(&total) / f32(params.count);
}

// Brightens as `amount` goes from -1 to 1.
fn vary(tone: Tone, knob: u32, amount: f32) -> Tone {
  return Tone(
    select(tone.gamma, exp2(-MAX_LOG2_GAMMA * amount), knob == GAMMA),
    select(tone.gain, exp2(MAX_LOG2_GAIN * amount), knob == GAIN),
    select(tone.lift, (amount + 1) / 2, knob == LIFT),
  );
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(local_invocation_index) thread: u32) {
  var tone = Tone(1, 1, 0);
  if (params.firstKnob == SHIFT) { tone.lift = shortfall(tone, thread); }
  for (var knob = params.firstKnob; knob <= LIFT; knob++) {
    let missing = shortfall(tone, thread);
    if (abs(missing) < TOLERANCE || (knob == LIFT && missing < 0)) { break; }
    var amount = 0.0;
    for (var step = 1; step <= BISECTIONS; step++) {
      let tooDark = shortfall(vary(tone, knob, amount), thread) > 0;
      amount += select(-1.0, 1.0, tooDark) * exp2(f32(-step));
    }
    tone = vary(tone, knob, amount);
  }
  if (thread == 0) { result = tone; }
}

struct Tone {
  gamma: f32,
  gain: f32,
  lift: f32,
}

fn applyTone(value: f32, tone: Tone) -> f32 {
  var curved = select(0.0, min(value, LARGEST_VALUE), value > 0);
  if (tone.gamma != 1 && value > 0) { curved = pow(curved, tone.gamma); }
  return saturate(min(tone.gain * curved, 1) + tone.lift);
}

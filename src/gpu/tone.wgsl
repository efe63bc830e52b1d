struct Tone {
  ceiling: f32,
  gamma: f32,
  gain: f32,
  shoulder: f32,
  lift: f32,
  shift: f32,
}

fn applyTone(value: f32, tone: Tone) -> f32 {
  var raised = select(0.0, min(value, tone.ceiling), value > 0);
  if (tone.gamma != 1 && value > 0) { raised = pow(raised, tone.gamma); }
  let toned = min(tone.gain * raised / (1 + tone.shoulder * raised), 1);
  return saturate(tone.lift + (1 - tone.lift) * toned + tone.shift);
}

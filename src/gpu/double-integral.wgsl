// The twin of events/double-integral.ts, for a pass that binds `stepSums`: step, row, column.

// `unit` is the change in log intensity that a sum of 1 stands for.
fn doubleIntegral(pixel: u32, area: u32, steps: u32, unit: f32) -> f32 {
  var excess = 0.0;
  for (var side = -1; side <= 1; side += 2) {
    var sum = 0;
    for (var distance = 0u; distance < steps / 2; distance++) {
      let step = select(steps / 2 - 1 - distance, steps / 2 + distance, side > 0);
      let reached = sum + side * stepSums[step * area + pixel];
      if (sum + reached != 0) {
        excess += exp(clamp(unit * f32(sum + reached) / 2, -LARGEST_LOG_CHANGE, LARGEST_LOG_CHANGE)) - 1;
      }
      sum = reached;
    }
  }
  return select(log(1 + excess / f32(steps)), 0, excess == 0);
}

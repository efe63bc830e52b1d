// One thread a block and interval: searches for the block's motion.

fn mismatch(interval: i32, corner: vec2i, motion: vec2i) -> i32 {
  let end = min(corner + BLOCK, params.size);
  var total = 0;
  for (var y = corner.y; y < end.y; y++) {
    for (var x = corner.x; x < end.x; x++) {
      let change = colourAt(interval, vec2i(x, y)) - colourAt(interval + 1, vec2i(x, y) + motion);
      total += abs(change.r + change.g + change.b);
    }
  }
  return total;
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let blocks = blockCount();
  for (var i = i32(id.x); i < (FRAMES - 1) * blocks.x * blocks.y; i += i32(groups.x) * WORKGROUP) {
    let interval = i / (blocks.x * blocks.y);
    let corner = BLOCK * vec2i(i % blocks.x, (i / blocks.x) % blocks.y);
    let still = mismatch(interval, corner, vec2i(0));
    var best = still;
    var motion = vec2i(0);
    for (var reach = FIRST_REACH; reach >= 1; reach /= 2) {
      let centre = motion;
      for (var n = 0; n < 9; n++) {
        let candidate = centre + reach * vec2i(n % 3 - 1, n / 3 - 1);
        let cost = mismatch(interval, corner, candidate);
        if (cost < best) {
          best = cost;
          motion = candidate;
        }
      }
    }
    motions[i] = select(vec2i(0), motion, 4 * best < 3 * still);
  }
}

// One thread a pixel: follows its block's motion, and writes its 30 cells or only its net polarity.

@group(0) @binding(3) var<storage, read_write> cells: array<i32>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let area = params.regionSize.x * params.regionSize.y;
  let blocks = blockCount();
  for (var i = i32(id.x); i < area; i += i32(groups.x) * WORKGROUP) {
    let place = params.corner + vec2i(i % params.regionSize.x, i / params.regionSize.x);
    var counts = array<f32, CHANNELS>();
    var net = 0;
    for (var interval = 0; interval < FRAMES - 1; interval++) {
      if (any(place >= params.size) || (params.intervals & (1u << u32(interval))) == 0) { continue; }
      let motion = motions[(interval * blocks.y + place.y / BLOCK) * blocks.x + place.x / BLOCK];
      let steps = max(max(abs(motion.x), abs(motion.y)), 1);
      var level = steps * colourAt(interval, place);
      for (var step = 1; step <= steps; step++) {
        let origin = place - sign(motion) * ((2 * abs(motion) * step + steps) / (2 * steps));
        let reached = (steps - step) * colourAt(interval, origin) + step * colourAt(interval + 1, origin + motion);
        let change = reached - level;
        level = reached;
        let late = (f32(step) - 0.5) / f32(steps);
        for (var colour = 0; colour < 3; colour++) {
          if (abs(change[colour]) < params.threshold * steps) { continue; }
          let channel = select(CHANNELS / 2, 0, change[colour] > 0) + colour * FRAMES + interval;
          counts[channel] += 1 - late;
          counts[channel + 1] += late;
          net += sign(change[colour]);
        }
      }
    }
    if (params.netOnly == 1) {
      cells[i] = net;
    } else {
      for (var channel = 0; channel < CHANNELS; channel++) {
        cells[channel * area + i] = bitcast<i32>(counts[channel]);
      }
    }
  }
}

// One thread a value of the tile's kept part.

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var i = id.x; i < params.count; i += groups.x * WORKGROUP) {
    let kept = placeOf(i, params.keptSize);
    let place = params.keptCorner + kept.xy;
    let index = (kept.z * params.frameSize.y + place.y) * params.frameSize.x + place.x;
    let value = mapped(swapped(flipped(place - params.paddedCorner)), swapped(params.paddedSize), kept.z);
    result[index] = value + select(0.0, result[index], params.option == 1);
  }
}

// One thread a value of the padded tile.

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var i = id.x; i < params.count; i += groups.x * WORKGROUP) {
    let seen = placeOf(i, swapped(params.paddedSize));
    let place = swapped(seen.xy);
    let period = max(2 * params.filledSize - 2, vec2u(1));
    let folded = place % period;
    let value = mapped(flipped(select(period - folded, folded, folded < params.filledSize)), params.paddedSize, seen.z);
    result[i] = select(0.0, value, params.option == 1 || all(place < params.filledSize));
  }
}

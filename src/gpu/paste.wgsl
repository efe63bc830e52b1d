// Copies the kept part of a tile's three planes into the planes of the whole frame.

struct Params {
  paddedCorner: vec2u,
  paddedSize: vec2u,
  keptCorner: vec2u,
  keptSize: vec2u,
  frameSize: vec2u,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> tile: array<f32>;
@group(0) @binding(2) var<storage, read_write> frame: array<f32>;

fn indexOf(colour: u32, place: vec2u, size: vec2u) -> u32 {
  return (colour * size.y + place.y) * size.x + place.x;
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var i = id.x; i < params.keptSize.x * params.keptSize.y; i += groups.x * WORKGROUP) {
    let place = params.keptCorner + vec2u(i % params.keptSize.x, i / params.keptSize.x);
    for (var colour = 0u; colour < 3; colour++) {
      let value = tile[indexOf(colour, place - params.paddedCorner, params.paddedSize)];
      frame[indexOf(colour, place, params.frameSize)] = value;
    }
  }
}

// Shared by view-tile.wgsl and blend-tile.wgsl.

struct Params {
  paddedCorner: vec2u,
  paddedSize: vec2u,
  filledSize: vec2u,
  keptCorner: vec2u,
  keptSize: vec2u,
  frameSize: vec2u,
  flips: vec2u,
  scale: f32,
  offset: f32,
  // Whether padding is mirrored, or whether values are added.
  option: u32,
  count: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> tile: array<f32>;
@group(0) @binding(2) var<storage, read_write> result: array<f32>;

// Column, row and plane.
fn placeOf(index: u32, size: vec2u) -> vec3u {
  return vec3u(index % size.x, (index / size.x) % size.y, index / (size.x * size.y));
}

fn mapped(place: vec2u, plane: u32) -> f32 {
  let flipped = select(place, params.filledSize - 1 - place, params.flips == vec2u(1));
  return tile[(plane * params.paddedSize.y + flipped.y) * params.paddedSize.x + flipped.x] * params.scale + params.offset;
}

// Shared by view-tile.wgsl and blend-tile.wgsl.

struct Params {
  paddedCorner: vec2u,
  paddedSize: vec2u,
  filledSize: vec2u,
  keptCorner: vec2u,
  keptSize: vec2u,
  frameSize: vec2u,
  flips: vec2u,
  swaps: u32,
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

fn flipped(place: vec2u) -> vec2u {
  return select(place, params.filledSize - 1 - place, params.flips == vec2u(1));
}

fn swapped(pair: vec2u) -> vec2u {
  return select(pair, pair.yx, params.swaps == 1);
}

fn mapped(place: vec2u, size: vec2u, plane: u32) -> f32 {
  return tile[(plane * size.y + place.y) * size.x + place.x] * params.scale + params.offset;
}

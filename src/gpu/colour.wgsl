// Shared by colour-motion.wgsl and colour-grid.wgsl.

struct Params {
  size: vec2i,
  corner: vec2i,
  regionSize: vec2i,
  // Bit i is set if the frames i and i + 1 both exist.
  intervals: u32,
  threshold: i32,
  netOnly: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> frames: array<u32>;
@group(0) @binding(2) var<storage, read_write> motions: array<vec2i>;

fn blockCount() -> vec2i {
  return (params.size + BLOCK - 1) / BLOCK;
}

fn colourAt(frame: i32, place: vec2i) -> vec3i {
  let inside = clamp(place, vec2i(0), params.size - 1);
  let rgba = frames[(frame * params.size.y + inside.y) * params.size.x + inside.x];
  return vec3i((vec3u(rgba) >> vec3u(0, 8, 16)) & vec3u(255));
}

// One triangle covers the canvas, and each fragment copies its pixel from the buffer.

@group(0) @binding(0) var<storage, read> width: u32;
@group(0) @binding(1) var<storage, read> pixels: array<u32>;

@vertex
fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(f32(index & 1) * 4 - 1, f32(index >> 1) * 4 - 1, 0, 1);
}

@fragment
fn colour(@builtin(position) place: vec4f) -> @location(0) vec4f {
  return unpack4x8unorm(pixels[u32(place.y) * width + u32(place.x)]);
}

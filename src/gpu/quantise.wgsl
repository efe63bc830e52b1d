// Applies the tone to three planes and packs them as 8-bit RGBA.

struct Params {
  area: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> planes: array<f32>;
@group(0) @binding(2) var<storage, read> tone: Tone;
@group(0) @binding(3) var<storage, read_write> pixels: array<u32>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var i = id.x; i < params.area; i += groups.x * WORKGROUP) {
    var rgba = 255u << 24;
    for (var colour = 0u; colour < 3; colour++) {
      rgba |= u32(applyTone(planes[colour * params.area + i], tone) * 255 + 0.5) << (8 * colour);
    }
    pixels[i] = rgba;
  }
}

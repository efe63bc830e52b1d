// What the passes with one thread an event share. Their Params have a `part`.

struct Part {
  start: u32,
  count: u32,
  // Moves a time from its buffer's origin to the window's first event. It may wrap.
  shift: u32,
  corner: vec2u,
  size: vec2u,
}

struct Event {
  time: u32,
  place: vec2u,
  isOn: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> events: array<vec2u>;
// For each list of bins: the first time of each, and then the first time that is in none.
@group(0) @binding(2) var<storage, read> edges: array<u32>;

fn eventAt(index: u32) -> Event {
  let words = events[params.part.start + index];
  let place = vec2u(words.y & 0x7fff, (words.y >> 15) & 0x7fff) - params.part.corner;
  return Event(words.x + params.part.shift, place, words.y >> 30);
}

// Left of or above the region a place wraps, and so fails this test too.
fn isInRegion(event: Event) -> bool {
  return all(event.place < params.part.size);
}

fn cellOf(plane: u32, event: Event) -> u32 {
  return (plane * params.part.size.y + event.place.y) * params.part.size.x + event.place.x;
}

// Among the edges from `first` on. A time outside them gives `bins`.
fn binOf(time: u32, first: u32, bins: u32) -> u32 {
  if (time < edges[first]) { return bins; }
  var low = 0u;
  var high = bins;
  while (low < high) {
    let middle = (low + high + 1) / 2;
    if (edges[first + middle] <= time) { low = middle; } else { high = middle - 1; }
  }
  return low;
}

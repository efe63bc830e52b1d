export type EventOrigin = 'recorded' | 'simulated' | 'synthesised' | 'none';

/** Such events have times of their own, and show what the frames do not. */
export function isFromCamera(origin: EventOrigin | undefined): boolean {
  return origin === 'recorded' || origin === 'simulated';
}

export function readsEvents(model: { events?: object; filter?: string } | undefined): boolean {
  return (model?.events ?? model?.filter) !== undefined;
}

/** What the actions work through. `main.tsx` makes them, so that importing an action starts nothing. */
import type { EngineClient } from './engine-client';
import type { Renderer } from './renderer';

export let client: EngineClient;
export let renderer: Renderer;

export function provide(services: { client: EngineClient; renderer: Renderer }): void {
  ({ client, renderer } = services);
}

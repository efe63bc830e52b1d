import { Component, type ComponentType, lazy, type ReactNode, Suspense } from 'react';
import { messageOf } from '../../contract/task';
import { retractError, showError } from '../../state/store';

/**
 * A part of the page whose script is downloaded when it is first shown. If that or its drawing fails, the rest of
 * the page stays: the failure goes on screen, `close` puts the part away, and showing it again tries again.
 */
export function deferred<Props extends object>(
  name: string,
  load: () => Promise<ComponentType<Props>>,
  close?: () => void,
): ComponentType<Props> {
  const notLoaded = `${name} could not be downloaded. Check the network and try again. If that fails too, pin your case and reload.`;
  const attempt = (): ComponentType<Props> =>
    lazy(async () => {
      const loaded = await load().catch((cause: unknown) => Promise.reject(new Error(notLoaded, { cause })));
      retractError(notLoaded);
      return { default: loaded };
    });
  let Part = attempt();
  return class Deferred extends Component<Props, { hasFailed: boolean }> {
    override state = { hasFailed: false };

    static getDerivedStateFromError(): { hasFailed: boolean } {
      return { hasFailed: true };
    }

    override componentDidCatch(error: unknown): void {
      // `lazy` never asks twice.
      Part = attempt();
      showError(messageOf(error) === notLoaded ? error : `${name} failed: ${messageOf(error)}`);
      close?.();
    }

    override render(): ReactNode {
      return <Suspense>{!this.state.hasFailed && <Part {...this.props} />}</Suspense>;
    }
  };
}

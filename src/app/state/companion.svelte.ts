import { ThalwegError, toFailure } from '../../core/errors.ts';
import { cancelledByCaller } from '../../tools/endpoint.ts';
import type { Grant, Terms } from '../../tools/grant.ts';
import {
  type FromTab,
  type Pairing,
  pairingCode,
  readPairingCode,
  TAB_REPLACED,
  type ToTab,
} from '../../tools/link.ts';
import { greet } from '../greet.ts';
import { setCompanion } from '../workbench.ts';
import { actions } from './actions.svelte.ts';
import { clients } from './clients.svelte.ts';
import { markChanged } from './revisions.ts';
import { route } from './route.svelte.ts';

/** In the tab's own storage, so that a reload keeps them and a closed tab does not. */
const [CODE, ALLOWED] = ['thalweg companion', 'thalweg companion allowed'];
const RETRY_MS = 1000;

/** This tab's pairing with a companion, and the desktop client that may work here through it. */
class CompanionPairing {
  folders = $state.raw<string[] | null>(null);
  private socket: WebSocket | undefined;
  private retry: ReturnType<typeof setTimeout> | undefined;
  private client: Grant | undefined;

  /** A link pairs by itself only with the companion that served it. */
  resume(): void {
    const linked = readPairingCode(location.hash);
    if (linked) history.replaceState(null, '', location.pathname);
    const code =
      linked && location.origin === `http://127.0.0.1:${linked.port}`
        ? pairingCode(linked)
        : sessionStorage.getItem(CODE);
    if (code) void this.pair(code);
  }

  async pair(code: string): Promise<void> {
    await actions.attempt('Pairing', async () => {
      const pairing = readPairingCode(code);
      if (!pairing)
        throw new ThalwegError(
          'BAD_ARGUMENTS',
          'That is not a pairing code.',
          'Copy the whole of the one that "thalweg serve" prints.',
        );
      const { folders, hasTab } = await greet(pairing);
      if (sessionStorage.getItem(CODE) !== pairingCode(pairing)) await this.forget();
      sessionStorage.setItem(CODE, pairingCode(pairing));
      await setCompanion({ ...pairing, folders });
      this.folders = folders;
      // Results that are linked through the companion are now within reach.
      if (route.session) markChanged(route.session);
      if (hasTab) this.bridge(pairing);
    });
  }

  async forget(): Promise<void> {
    const { socket } = this;
    [this.folders, this.socket] = [null, undefined];
    clearTimeout(this.retry);
    socket?.close();
    this.client?.revoke();
    for (const key of [CODE, ALLOWED]) sessionStorage.removeItem(key);
    await setCompanion(null);
  }

  private bridge(pairing: Pairing): void {
    const socket = (this.socket = new WebSocket(`ws://127.0.0.1:${pairing.port}/link/tab`, [
      'thalweg',
      pairing.token,
    ]));
    // eslint-disable-next-line svelte/prefer-svelte-reactivity -- no view reads it
    const calls = new Map<number, AbortController>();
    const send = (message: FromTab): void => socket.send(JSON.stringify(message));
    socket.onopen = () => void this.grant();
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      const message = JSON.parse(data) as ToTab;
      const { id } = message;
      if ('isCancelled' in message) {
        calls.get(id)?.abort(message.isCancelled ? cancelledByCaller() : undefined);
        return;
      }
      const stop = new AbortController();
      calls.set(id, stop);
      void this.grant()
        .call(message.name, message.args, {
          caller: `${message.caller.slice(0, 80)} (companion)`,
          signal: stop.signal,
          onProgress: (fraction, text) => send({ id, fraction, message: text }),
        })
        .then(
          (result) => {
            send({ id, result });
            // The person watches: a session that the client opens comes into view, unless they are in one.
            if (route.session === null && message.name === 'open_path')
              location.hash = `#/${String(result.session_id)}/overview`;
          },
          (error: unknown) => send({ id, error: toFailure(error) }),
        )
        .finally(() => calls.delete(id));
    };
    socket.onclose = ({ code }) => {
      for (const stop of calls.values()) stop.abort();
      const reconnect = (): void => {
        if (this.socket === socket)
          greet(pairing).then(() => this.socket === socket && this.bridge(pairing), later);
      };
      const later = (): void => void (this.retry = setTimeout(reconnect, RETRY_MS));
      if (code !== TAB_REPLACED) later();
    };
  }

  /** The person's consent outlasts a reload, as the pairing does. */
  private grant(): Grant {
    if (this.client && this.client.state !== 'ended') return this.client;
    const kept = sessionStorage.getItem(ALLOWED);
    this.client = clients.grant('A desktop client', 'companion', ({ state, terms }) => {
      if (state === 'allowed') sessionStorage.setItem(ALLOWED, JSON.stringify(terms));
      else sessionStorage.removeItem(ALLOWED);
    });
    if (kept) this.client.allow(JSON.parse(kept) as Terms);
    return this.client;
  }
}

export const companion = new CompanionPairing();

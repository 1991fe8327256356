import { MessageChannelServer } from '../../mcp/message-channel.ts';
import { registerWithWebMcp, type ModelContext } from '../../mcp/webmcp.ts';
import { Grant, type GrantState, type Terms } from '../../tools/grant.ts';
import { tools } from '../workbench.ts';
import { route } from './route.svelte.ts';

/** The MCP clients that have reached this page. What the person allows lasts until it is reloaded. */
class Clients {
  all = $state.raw<{ grant: Grant; state: GrantState; terms: Terms }[]>([]);
  private isRegistered = false;

  listen(): void {
    const tab = new MessageChannelServer(
      'mcp-default',
      (envelope) => postMessage(envelope, '/'),
      (name) => this.grant(name, 'in this tab'),
    );
    // A framing page's origin is known from its first message. From then on only it is answered.
    let parentOrigin = '*';
    const frame = new MessageChannelServer(
      'mcp-iframe',
      (envelope) => parent.postMessage(envelope, parentOrigin),
      (name) => this.grant(name, `framing page ${parentOrigin}`),
    );
    addEventListener('message', ({ source, origin, data }: MessageEvent<unknown>) => {
      if (source === window) {
        // MCP-B's runtime, where an extension has put it in, serves this channel with the tools registered on it.
        if (!this.offerWebMcp()?.listTools) tab.receive(data);
      } else if (source === parent && origin !== 'null') {
        parentOrigin = origin;
        frame.receive(data);
      }
    });
    if (!this.offerWebMcp()?.listTools) tab.announce();
    if (parent !== window) frame.announce();
  }

  private offerWebMcp(): ModelContext | undefined {
    const { modelContext } = document as { modelContext?: ModelContext };
    if (modelContext && !this.isRegistered) {
      this.isRegistered = true;
      let current: Grant | undefined;
      const grant = (): Grant =>
        current && current.state !== 'ended'
          ? current
          : (current = this.grant("The browser's agent", 'WebMCP'));
      void tools.list().then((listed) => registerWithWebMcp(modelContext, listed, grant));
    }
    return modelContext;
  }

  grant(name: string | undefined, via: string, onChange?: (changed: Grant) => void): Grant {
    const refresh = (): void => {
      onChange?.(grant);
      this.all = this.all.flatMap(({ grant }) =>
        grant.state === 'ended' ? [] : { grant, state: grant.state, terms: grant.terms },
      );
    };
    const grant = new Grant(tools, name ?? '', via, refresh);
    // Unless the person chooses more: the session on show, and those that the client opens itself.
    grant.terms = { ...grant.terms, sessions: route.session ? [route.session] : [] };
    if (name !== undefined) this.all = [...this.all, { grant, state: grant.state, terms: grant.terms }];
    return grant;
  }
}

export const clients = new Clients();

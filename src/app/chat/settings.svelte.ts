import { z } from 'zod';
import { PROVIDER_NAMES, type ProviderName, PROVIDERS } from '../../agent/providers.ts';

const STORED = 'thalweg agent';

const account = z.object({ model: z.string(), key: z.string(), url: z.string(), keepsKey: z.boolean() });
const stored = z.object({
  provider: z.enum(PROVIDER_NAMES),
  accounts: z.partialRecord(z.enum(PROVIDER_NAMES), account),
});
export type Account = z.infer<typeof account>;

/** Each provider has its own key, which stays in memory unless the person chooses to keep it. */
class AgentSettings {
  private state = $state.raw(
    stored.safeParse(JSON.parse(localStorage.getItem(STORED) ?? 'null')).data ?? {
      provider: 'anthropic' as const,
      accounts: {},
    },
  );

  readonly provider = $derived(this.state.provider);
  readonly account = $derived(this.accountAt(this.provider));
  readonly isReady = $derived(this.account.key !== '' || this.provider === 'local');

  accountAt(provider: ProviderName): Account {
    const accounts: Partial<Record<ProviderName, Account>> = this.state.accounts;
    return (
      accounts[provider] ?? {
        model: PROVIDERS[provider].model,
        url: PROVIDERS[provider].url,
        key: '',
        keepsKey: false,
      }
    );
  }

  save(provider: ProviderName, changed: Account): void {
    const accounts = { ...this.state.accounts, [provider]: changed };
    this.state = { provider, accounts };
    const kept = Object.entries(accounts).map(
      ([name, each]) => [name, each.keepsKey ? each : { ...each, key: '' }] as const,
    );
    localStorage.setItem(STORED, JSON.stringify({ provider, accounts: Object.fromEntries(kept) }));
  }
}

export const agentSettings = new AgentSettings();

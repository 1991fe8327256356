import { ISOLATION_HEADERS, SECURITY_POLICY } from '../src/core/security-policy.ts';
import type { Plugin } from 'vite';

/** A meta tag covers the page on any static host. Workers take their policy from a header alone. */
export function securityPolicy(): Plugin {
  return {
    name: 'security-policy',
    config: () => ({
      server: { headers: ISOLATION_HEADERS },
      preview: { headers: { ...ISOLATION_HEADERS, 'Content-Security-Policy': SECURITY_POLICY } },
    }),
    // The development server injects styles, which the policy forbids.
    transformIndexHtml: (_, { server }) =>
      server
        ? []
        : [{ tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: SECURITY_POLICY } }],
  };
}

import { clientsClaim } from 'workbox-core';
import { addPlugins, cleanupOutdatedCaches, precacheAndRoute, type PrecacheEntry } from 'workbox-precaching';
import { ISOLATION_HEADERS } from '../core/security-policy.ts';

declare const self: { __WB_MANIFEST: PrecacheEntry[] };

// A static host sends no headers of ours, so they are added to each file as it leaves the cache.
addPlugins([
  {
    handlerWillRespond: ({ response: { body, status, headers } }) =>
      Promise.resolve(
        new Response(body, { status, headers: { ...Object.fromEntries(headers), ...ISOLATION_HEADERS } }),
      ),
  },
]);
precacheAndRoute(self.__WB_MANIFEST, { ignoreURLParametersMatching: [/./] });
cleanupOutdatedCaches();
// There is no skipWaiting: an update waits until every tab has closed, so that none loses its scripts in mid-run.
clientsClaim();

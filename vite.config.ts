import { writeSampleZips } from './build/synthetic/sample.ts';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { unpackEpaEngine } from './build/epa-engine.ts';
import { nativeSpread } from './build/native-spread.ts';
import { compileSolver } from './build/solver.ts';
import { securityPolicy } from './build/security-policy.ts';

export default defineConfig(({ command }) => ({
  // Relative addresses let one build be served from any sub-path.
  base: './',
  logLevel: command === 'build' ? 'warn' : 'info',
  build: {
    outDir: 'dist/app',
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    // The large chunks are libraries that load when first used.
    chunkSizeWarningLimit: 8000,
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
  worker: { format: 'es', plugins: () => [nativeSpread()] },
  optimizeDeps: { entries: ['index.html', 'src/app/**/*.worker.ts'] },
  plugins: [
    { name: 'epa-engine', buildStart: () => void unpackEpaEngine() },
    {
      name: 'solver',
      async buildStart() {
        await compileSolver();
      },
    },
    { name: 'hec-samples', config: () => writeSampleZips('public/samples') },
    svelte({ configFile: false }),
    securityPolicy(),
    VitePWA({
      injectRegister: 'script-defer',
      strategies: 'injectManifest',
      srcDir: 'src/app',
      filename: 'service-worker.ts',
      injectManifest: {
        rollupFormat: 'iife',
        globPatterns: ['**/*.{html,js,css,wasm,svg,png,inp,zip}'],
        maximumFileSizeToCacheInBytes: 8 * 2 ** 20,
      },
      manifest: {
        name: 'Thalweg',
        short_name: 'Thalweg',
        description: 'Run and check drainage models in your browser.',
        theme_color: '#0b5f86',
        background_color: '#f4f6f8',
        icons: [192, 512].map((size) => ({
          src: `icon-${size}.png`,
          sizes: `${size}x${size}`,
          type: 'image/png',
        })),
      },
    }),
  ],
}));

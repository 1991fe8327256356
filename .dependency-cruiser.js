/** Each layer may import those before it in this list, and none after. */
const LAYERS = [
  'core',
  'workspace',
  'sql',
  'swmm',
  'review',
  'ras',
  'hms',
  'scenarios',
  'figures',
  'report',
  'agent',
  'tools',
  'mcp',
  '(app|companion)',
];

export default {
  forbidden: [
    ...LAYERS.slice(0, -1).map((layer, index) => ({
      name: `${layer}-imports-only-lower-layers`,
      severity: 'error',
      from: { path: `^src/${layer}/` },
      to: { path: `^src/(${LAYERS.slice(index + 1).join('|')})/` },
    })),
    {
      name: 'hosts-stay-apart',
      severity: 'error',
      from: { path: '^src/(app|companion)/' },
      to: { path: '^src/(app|companion)/', pathNot: '^src/$1/' },
    },
    {
      name: 'only-the-companion-uses-node',
      severity: 'error',
      from: { path: '^src/', pathNot: '^src/companion/' },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'only-mcp-uses-the-sdk',
      severity: 'error',
      from: { path: '^src/', pathNot: '^src/mcp/' },
      to: { path: '@modelcontextprotocol' },
    },
    {
      name: 'only-the-app-uses-the-browser',
      severity: 'error',
      from: { path: '^src/', pathNot: '^src/app/' },
      to: { path: 'node_modules/(svelte|idb)/' },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      // The solver's records name each other as types, and AssemblyScript has no type-only import.
      from: { pathNot: '^wasm/model/' },
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: String.raw`\.test\.ts$` },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'browser', 'default'] },
  },
};

// A folder imports only from folders before it in this list.
const LAYERS = [
  'spec',
  'expr',
  'runtime',
  'io',
  'formats',
  'exec',
  'manifest',
  'catalog',
  'scan',
  'commit',
  'inspect',
  'maintenance',
  'sql',
  'lessons',
  'session',
  'ui',
  'cli',
];

const folders = (names) => `^src/(${names.join('|')})/`;

/** The only engine code that the main thread may load. It may import the types of any. */
const MAIN_THREAD =
  '^src/(session/(client|scratch-client|forward)|runtime/(supervised|wire|interrupt|spawner)|spec/(errors|limits|quote|amounts|collections|bytes|url-secrets)|formats/geo/to-wkt|catalog/secrets|inspect/(metadata-table-names|storage-use)|lessons/(starter|format|settings|course)|sql/(split|redact))\\.ts$';

export default {
  forbidden: [
    ...LAYERS.slice(0, -1).map((layer, i) => ({
      name: `${layer}-imports-only-earlier-layers`,
      severity: 'error',
      from: { path: folders([layer]) },
      to: { path: folders(LAYERS.slice(i + 1)) },
    })),
    {
      name: 'every-folder-is-a-layer',
      severity: 'error',
      from: {},
      to: { path: '^src/[^/]+/', pathNot: folders(LAYERS) },
    },
    {
      name: 'main-thread-only-draws',
      severity: 'error',
      from: { path: ['^src/ui/', MAIN_THREAD] },
      to: { path: '^src/', pathNot: ['^src/ui/', MAIN_THREAD], dependencyTypesNot: ['type-only'] },
    },
    {
      name: 'no-node-in-the-browser',
      severity: 'error',
      from: { pathNot: '^src/(cli/|io/node-fs\\.ts$)' },
      to: { dependencyTypes: ['core'], pathNot: '^buffer/?$' },
    },
    {
      name: 'no-disk-in-the-browser',
      severity: 'error',
      from: { pathNot: '^src/cli/' },
      to: { path: '^src/io/node-fs' },
    },
    {
      name: 'source-stands-alone',
      severity: 'error',
      from: { path: '^src/' },
      to: { path: '^(tests|scripts|workers)/' },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['svelte', 'import', 'default', 'types'] },
  },
};

// The CORS rule that lets this page read from a server, in each provider's own form.
import type { Cause } from '../../spec/diagnosis';

export type ServerKind = 's3' | 'r2' | 'gcs' | 'azure' | 'webhdfs' | 'catalog' | 'web';

interface Need {
  /** The page's. */
  readonly origin: string;
  readonly methods: readonly string[];
  readonly target: URL;
}

const HOSTS: readonly [RegExp, ServerKind][] = [
  [/(^|\.)s3([.-][\w.-]+)?\.amazonaws\.com(\.cn)?$/, 's3'],
  [/\.r2\.(dev|cloudflarestorage\.com)$/, 'r2'],
  [/(^|\.)storage\.googleapis\.com$/, 'gcs'],
  [/\.(blob|dfs)\.core\.(windows\.net|usgovcloudapi\.net|chinacloudapi\.cn)$/, 'azure'],
];
const EXPOSED = ['Content-Range', 'ETag'];

/** Undefined for a host that is no provider's own. */
export function kindOfHost(hostname: string): ServerKind | undefined {
  return HOSTS.find(([pattern]) => pattern.test(hostname))?.[1];
}

function json(rule: Record<string, readonly string[]>): string {
  const members = Object.entries(rule).map(([key, values]) => `  "${key}": ${JSON.stringify(values)}`);
  return `[{\n${members.join(',\n')}\n}]`;
}

function bucketRule({ origin, methods }: Need): string {
  return json({ AllowedOrigins: [origin], AllowedMethods: methods, AllowedHeaders: ['*'], ExposeHeaders: EXPOSED });
}

function headers({ origin, methods }: Need, allowed: string): string {
  return [
    `Access-Control-Allow-Origin: ${origin}`,
    `Access-Control-Allow-Methods: ${methods.join(', ')}`,
    `Access-Control-Allow-Headers: ${allowed}`,
    `Access-Control-Expose-Headers: ${EXPOSED.join(', ')}`,
  ].join('\n');
}

const RULES: Record<ServerKind, (need: Need) => [label: string, text: string]> = {
  s3: (need) => ["The bucket's CORS configuration, on S3 under Permissions", bucketRule(need)],
  r2: (need) => ["The R2 bucket's CORS policy, under Settings", bucketRule(need)],
  gcs: ({ origin, methods }) => [
    'A file for gsutil cors set',
    json({ origin: [origin], method: methods, responseHeader: ['Authorization', 'Range', ...EXPOSED] }),
  ],
  azure: ({ origin, methods, target }) => [
    "A rule for the account's Blob service",
    `az storage cors add --services b --account-name ${/^([a-z\d]+)\.(blob|dfs)\./.exec(target.hostname)?.[1] ?? 'ACCOUNT'} ` +
      `--origins '${origin}' --methods ${methods.join(' ')} --allowed-headers Range Authorization 'x-ms-*' ` +
      `--exposed-headers ${EXPOSED.join(' ')} --max-age 3600`,
  ],
  webhdfs: (need) => ['Headers for every reply, of the NameNode and each DataNode', headers(need, 'Range')],
  catalog: (need) => [
    'Headers for every reply, OPTIONS and errors too',
    headers({ ...need, methods: ['GET', 'HEAD', 'POST', 'DELETE'] }, 'Authorization, *'),
  ],
  web: (need) => ['Headers for every reply, 404 too', headers(need, 'Range')],
};

export function corsCause(kind: ServerKind, origin: string, target: URL, writes: boolean): Cause {
  const methods = writes ? ['GET', 'HEAD', 'PUT', 'POST', 'DELETE'] : ['GET', 'HEAD'];
  const [label, text] = RULES[kind]({ origin, methods, target });
  const relay = `npx bergy --relay ${/^[\w:/.-]+$/.test(target.origin) ? target.origin : 'ORIGIN'}`;
  const allowed = kind === 'catalog' ? 'requests' : methods.join(', ');
  return {
    kind: 'cors',
    title: 'The server does not allow this page (CORS)',
    fix: `Allow ${allowed} from the origin ${origin} with any header, and expose ${EXPOSED.join(' and ')}.`,
    snippets: [
      { label, text },
      { label: 'Or, if CORS cannot be changed, use the page that this serves', text: relay },
    ],
  };
}

// Writes the PySpark script. Every name, value and statement goes in as a string literal.

/** A value is given, read from the environment, or a new temporary folder. */
export type Setting = { key: string } & ({ value: string } | { variable: string } | { scratchFolder: true });

export interface SparkJob {
  script: string;
  fileName: string;
  /** The shell command that runs it. */
  command: string;
  /** The environment variables that it takes its secrets from. */
  variables: string[];
}

interface Parts {
  readonly packages: readonly string[];
  readonly settings: readonly Setting[];
  /** Statements whose results are not shown. */
  readonly setUp: readonly string[];
  readonly statements: readonly string[];
}

const FILE_NAME = 'bergy_job.py';
const SHOWN_ROWS = 1000;

const BASICS: readonly Setting[] = [
  { key: 'spark.sql.extensions', value: 'org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions' },
  { key: 'spark.sql.session.timeZone', value: 'UTC' },
  { key: 'spark.sql.ansi.enabled', value: 'true' },
  // Spark would replace `${name}` inside a statement's strings.
  { key: 'spark.sql.variable.substitute', value: 'false' },
];

/** JSON's escapes are all Python's too. A text of several lines keeps them. */
function literal(text: string): string {
  const lines = text.split('\n').map((line) => JSON.stringify(line).slice(1, -1));
  return lines.length === 1 ? `"${lines[0]}"` : `"""${lines.join('\n')}"""`;
}

export function pythonScript({ packages, settings, setUp, statements }: Parts): SparkJob {
  const variables: string[] = [];
  const valueOf = (setting: Setting): string => {
    if ('value' in setting) return literal(setting.value);
    if ('scratchFolder' in setting) return 'pathlib.Path(tempfile.mkdtemp()).as_uri()';
    let name = setting.variable.toUpperCase().replace(/^(?=\d)|[^A-Z\d]/g, '_');
    while (variables.includes(name)) name += '_';
    variables.push(name);
    return `os.environ[${literal(name)}]`;
  };
  const config = [...BASICS, ...settings].map((setting) => `    .config(${literal(setting.key)}, ${valueOf(setting)})`);
  const modules = [
    ...(variables.length > 0 ? ['os'] : []),
    ...(settings.some((setting) => 'scratchFolder' in setting) ? ['pathlib', 'tempfile'] : []),
  ];
  const command = `spark-submit --packages ${packages.join(',')} ${FILE_NAME}`;
  const blocks = [
    [`# For Spark 4.1:`, `#   ${command}`],
    [...modules.map((name) => `import ${name}`), 'from pyspark.sql import SparkSession'],
    ['spark = (', '    SparkSession.builder.appName("Bergy")', ...config, '    .getOrCreate()', ')'],
    setUp.map((sql) => `spark.sql(${literal(sql)})`),
    statements.map((sql) => `spark.sql(${literal(sql)}).show(${SHOWN_ROWS}, truncate=False)`),
  ];
  const script = blocks.flatMap((lines) => (lines.length > 0 ? `${lines.join('\n')}\n` : [])).join('\n');
  return { script, fileName: FILE_NAME, command, variables };
}

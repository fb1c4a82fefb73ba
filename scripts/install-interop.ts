// Installs Spark, Iceberg's runtime, PyIceberg, HDFS, and S3 and REST servers into .interop/, with pip, Maven and micromamba as this
// machine has them set up. With the argument `bench` it installs the benchmark's peers in place of the servers.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';

const HOME = path.resolve('.interop');
const COPY_GOAL = 'org.apache.maven.plugins:maven-dependency-plugin:2.8:copy';

function run(command: string, ...args: string[]): void {
  const { status, error } = spawnSync(command, args, { cwd: HOME, stdio: ['ignore', 2, 2] });
  if (status === 0) return;
  console.error(`${command} failed${error ? `: ${error.message}` : ''}.`);
  console.error('The interop tests need Java 17 or 21, Maven, micromamba, and Python 3.10 or later with venv.');
  process.exit(1);
}

function pip(...args: string[]): void {
  run(path.join(HOME, 'python/bin/python'), '-m', 'pip', 'install', '-q', '--no-compile', '--no-input', ...args);
}

/** Fills a folder afresh, unless it was last filled from the same list. */
function install(name: string, listName: string, fill: (folder: string, list: string) => void): void {
  const [folder, list] = [path.join(HOME, name), path.resolve('tests/interop/peers', listName)];
  const [stamp, wanted] = [path.join(folder, 'installed.txt'), readFileSync(list, 'utf8')];
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return;
  console.error(`Installing ${listName} into ${folder}`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  fill(folder, list);
  writeFileSync(stamp, wanted);
}

install('python', 'requirements.txt', (folder, list) => {
  run(process.env.PYTHON ?? 'python3', '-m', 'venv', folder);
  pip('-r', list);
});

install('jars', 'jars.txt', (folder, list) => {
  for (const artifact of readFileSync(list, 'utf8').trim().split('\n')) {
    run('mvn', '-q', '-B', COPY_GOAL, `-Dartifact=${artifact}`, `-DoutputDirectory=${folder}`);
  }
});

if (process.argv[2] === 'bench') {
  install('bench', '../../bench/peers/requirements.txt', (folder, list) => pip('--target', folder, '-r', list));
} else {
  for (const name of ['rest', 'hdfs']) {
    install(name, `${name}/pom.xml`, (folder, list) => {
      run('mvn', '-q', '-B', '-f', list, `${COPY_GOAL}-dependencies`, `-DoutputDirectory=${folder}`);
    });
  }

  install('conda', 'conda.txt', (folder, list) => {
    const channel = ['--override-channels', '-c', 'conda-forge'];
    run('micromamba', 'create', '-q', '-y', '-p', path.join(folder, 'env'), ...channel, '--file', list);
  });
}

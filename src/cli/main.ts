#!/usr/bin/env node
// The build turns this into bin/bergy.js, beside dist/.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { runCommand } from './command';

const home = path.join(fileURLToPath(import.meta.url), '../..');
const { version } = JSON.parse(readFileSync(path.join(home, 'package.json'), 'utf8')) as { version: string };

const outcome = await runCommand(process.argv.slice(2), {
  site: path.join(home, 'dist'),
  version,
  defaultPort: 4747,
  console,
});
if (typeof outcome === 'number') process.exitCode = outcome;

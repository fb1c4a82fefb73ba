// `npm run test:corpus-files -- <folder> [pattern of names]`: decodes single files, and compares them with the values
// expected of them. The folder has a subfolder for each kind of file.
import { readdirSync } from 'node:fs';
import path from 'node:path';
import type { Kind } from './files/kind';
import { orc } from './files/orc';
import { puffin } from './files/puffin';
import { shreddedVariant, variant } from './files/variant';

const KINDS: Record<string, Kind> = { orc, puffin, variant, 'shredded-variant': shreddedVariant };

const [folder, only = ''] = process.argv.slice(2);
if (!folder) throw new Error('Name the folder that holds the files.');

for (const kind of readdirSync(folder)) {
  const cases = KINDS[kind]?.(path.resolve(folder, kind)) ?? [];
  const chosen = cases.filter(({ name }) => new RegExp(only).test(`${kind}/${name}`));
  let passed = 0;
  for (const { name, check } of chosen) {
    try {
      await check();
      passed++;
    } catch (error) {
      console.error(`${kind}/${name}: ${(error as Error).message.slice(0, 2000)}`);
    }
  }
  console.log(cases.length > 0 ? `${kind}: ${passed} of ${chosen.length} files match` : `${kind}: nothing checks it`);
  if (passed < chosen.length || (cases.length === 0 && !only)) process.exitCode = 1;
}

import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Lockstep } from './support/lockstep';

const FOLDER = new URL('scripts/', import.meta.url);

// Each paragraph of a file is a case, named by its first line, with a table `t` of its own. A statement ends with `;`
// at the end of a line. One that both engines must refuse has `-- fails` above it.
describe.each(readdirSync(FOLDER))('Bergy and Spark agree on %s', (file) => {
  for (const script of readFileSync(new URL(file, FOLDER), 'utf8').split('\n\n')) {
    it(script.split('\n')[0].replace('-- ', ''), async () => {
      const pair = await Lockstep.open();
      for (const text of script.split(/;$/m)) {
        const statement = text.replace(/^--.*$/gm, '').trim();
        if (statement) expect.soft(await pair.run(statement), statement).toBe(!/^-- fails/m.test(text));
      }
      await pair.crossRead();
    });
  }
});

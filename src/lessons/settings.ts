// The YAML block of a lesson or of a step, read with each value's line at hand.
import { isMap, isScalar, isSeq, LineCounter, parseDocument, type Node } from 'yaml';
import { BergyError } from '../spec/errors';

export function lessonError(line: number, message: string, hint?: string): BergyError {
  return new BergyError('SYNTAX', `Line ${line}: ${message}`, { hint, position: { line, column: 1 } });
}

/** One value of the block. Each reader throws if it is of another shape. */
export class Setting {
  constructor(
    private readonly name: string,
    private readonly node: Node | null,
    private readonly lineOf: (node: Node | null) => number,
  ) {}

  /** `firstLine` is the line of the file on which `text` starts. */
  static parse(text: string, firstLine: number): Setting {
    const lineCounter = new LineCounter();
    const { contents, errors } = parseDocument(text, { lineCounter, schema: 'failsafe', prettyErrors: false });
    const lineAt = (offset: number): number => firstLine + Math.max(0, lineCounter.linePos(offset).line - 1);
    if (errors.length > 0) {
      const hint = 'Put quotes around text that holds a colon, or that starts with a sign.';
      throw lessonError(lineAt(errors[0].pos[0]), `This is not valid YAML. ${errors[0].message}.`, hint);
    }
    return new Setting('The block', contents, (node) => lineAt(node?.range?.[0] ?? 0));
  }

  wrong(problem: string, hint?: string): BergyError {
    return lessonError(this.lineOf(this.node), `${this.name} ${problem}.`, hint);
  }

  text(): string {
    const text = isScalar(this.node) ? String(this.node.value ?? '').trim() : '';
    if (text === '') throw this.wrong('must be text');
    return text;
  }

  whole(): number {
    if (!/^\d{1,15}$/.test(this.text())) throw this.wrong('must be a whole number');
    return Number(this.text());
  }

  oneOf<Name extends string>(names: readonly Name[]): Name {
    const found = names.find((name) => name === this.text());
    if (!found) throw this.wrong(`cannot be ${this.text()}`, `Choose from ${names.join(', ')}.`);
    return found;
  }

  /** A lone value is a list of one. */
  items(): Setting[] {
    if (!isSeq(this.node)) return [this];
    return this.node.items.map((item) => new Setting(this.name, item as Node, this.lineOf));
  }

  fields<Required extends string, Optional extends string>(
    required: readonly Required[],
    optional: readonly Optional[],
  ): Record<Required, Setting> & Partial<Record<Optional, Setting>> {
    const known: readonly string[] = [...required, ...optional];
    const hint = `The settings here are ${known.join(', ')}.`;
    if (this.node !== null && !isMap(this.node)) throw this.wrong('must hold lines of the form name: value', hint);
    const fields: Record<string, Setting> = {};
    for (const { key, value } of this.node?.items ?? []) {
      const name = String(key);
      if (!known.includes(name)) throw lessonError(this.lineOf(key as Node), `There is no setting ${name}.`, hint);
      fields[name] = new Setting(name, value as Node | null, (node) => this.lineOf(node ?? (key as Node)));
    }
    const missing = required.find((name) => !fields[name]);
    if (missing) throw this.wrong(`lacks ${missing}`, hint);
    return fields as Record<Required, Setting> & Partial<Record<Optional, Setting>>;
  }
}

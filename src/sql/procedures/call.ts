import { typeName } from '../../exec/types';
import { changesNothing } from '../../maintenance/preview';
import { BergyError, hasCode } from '../../spec/errors';
import { didYouMean } from '../../spec/suggest';
import type { Value } from '../../spec/values';
import type { Argument, CallProcedure } from '../ast/statement';
import type { StatementContext, StatementResult } from '../context';
import { catalogNamed } from '../names';
import { evaluateConstant } from '../query/constant';
import { located } from '../tables';
import type { CallContext, Parameter, Procedure } from './define';
import { findProcedure } from './registry';
import { spellValue } from './spell';

function signature(name: string, { parameters }: Procedure): string {
  const each = Object.entries(parameters).map(([key, { optional }]) => (optional ? `[${key}]` : key));
  return `${name} takes ${each.join(', ')}.`;
}

/** Arguments by position come first, and then those by name. */
function matchArguments(name: string, procedure: Procedure, args: readonly Argument[]): Map<string, Argument> {
  const names = Object.keys(procedure.parameters);
  const matched = new Map<string, Argument>();
  for (const [index, argument] of args.entries()) {
    const refuse = (message: string, suggestion?: string): never => {
      const hint = [suggestion ?? [], signature(name, procedure)].flat().join(' ');
      throw new BergyError('ANALYSIS', message, { hint, position: argument.at });
    };
    const key = argument.name?.toLowerCase() ?? names[index] ?? refuse(`${name} has only ${names.length} parameters.`);
    if (argument.name === undefined && args[index - 1]?.name !== undefined) {
      refuse('An argument without a name cannot follow one with a name.');
    }
    if (!names.includes(key)) refuse(`${name} has no parameter named ${argument.name}.`, didYouMean(key, names));
    if (matched.has(key)) refuse(`The argument ${key} is given twice.`);
    matched.set(key, argument);
  }
  return matched;
}

async function evaluate(
  key: string,
  parameter: Parameter<unknown>,
  argument: Argument,
  context: CallContext,
): Promise<{ value: Value; read: unknown }> {
  let value;
  try {
    ({ value } = evaluateConstant(argument.value, context, parameter.type));
  } catch (cause) {
    if (!hasCode(cause, 'ANALYSIS', 'EXECUTION')) throw cause;
    const message = `The argument ${key} must be a constant ${typeName(parameter.type)}. ${cause.message}`;
    const hint = argument.value.kind === 'name' ? 'Put text in single quotes.' : undefined;
    throw new BergyError('ANALYSIS', message, { hint, cause });
  }
  return { value, read: value === null ? undefined : await parameter.read(value, context) };
}

export async function runCall(call: CallProcedure, context: StatementContext): Promise<StatementResult> {
  const name = call.name[call.name.length - 1].toLowerCase();
  if (call.name.length > 3 || (call.name.at(-2) ?? 'system').toLowerCase() !== 'system') {
    const hint = `Procedures are in the namespace system: CALL system.${name}(…).`;
    throw new BergyError('ANALYSIS', `There is no procedure named ${call.name.join('.')}.`, { hint });
  }
  const catalog = call.name.length === 3 ? catalogNamed(call.name[0], context.state) : undefined;
  const procedure = findProcedure(name);
  const given = matchArguments(name, procedure, call.args);
  const args: Record<string, unknown> = {};
  const spelled: string[] = [];
  for (const [key, parameter] of Object.entries(procedure.parameters)) {
    const argument = given.get(key);
    const found =
      argument && (await located(argument.at, () => evaluate(key, parameter, argument, { ...context, catalog })));
    args[key] = found?.read;
    if (found && found.value !== null && key !== 'dry_run') {
      spelled.push(`${key} => ${spellValue(parameter.type, parameter.inFull?.(found.read) ?? found.value)}`);
    }
    if (args[key] === undefined && !parameter.optional) {
      const details = { hint: signature(name, procedure), position: argument?.at };
      throw new BergyError(
        'ANALYSIS',
        `${name} needs the argument ${key}${argument ? ', which is null' : ''}.`,
        details,
      );
    }
  }
  const result = await procedure.run(args, context);
  if (!result.preview || changesNothing(result.preview)) return result;
  return { ...result, preview: { ...result.preview, statement: `CALL system.${name}(${spelled.join(', ')})` } };
}

// Generators such as `explode`, in a select list, a LATERAL VIEW or a FROM.
import { castAll, signatureOf } from '../../exec/plan/build';
import type { Plan } from '../../exec/plan/plan';
import { attribute, type Scalar } from '../../exec/plan/scalar';
import { generatorOverload } from '../../exec/plan/signature';
import type { Call } from '../ast/expression';
import { allFunctionNames, analyseArguments, functionName, generatorOf, unknownFunction } from './call';
import type { Place } from './context';
import { analysisError, at } from './errors';
import { unqualified, type ScopeColumn } from './scope';

export interface Generator {
  readonly columns: readonly ScopeColumn[];
  readonly args: readonly Scalar[];
  over(input: Plan): Plan;
}

export function analyseGenerator(call: Call, names: readonly string[], outer: boolean, place: Place): Generator {
  return at(call, () => {
    const [written, found] = [functionName(call), generatorOf(call)];
    if (!found)
      throw allFunctionNames().includes(written)
        ? analysisError(`${written} gives a value, not rows.`)
        : unknownFunction(written);
    const given = analyseArguments(call.args, place);
    const signature = signatureOf(found.name, given);
    const { parameters, fields } = generatorOverload(signature);
    if (names.length > 0 && names.length !== fields.length) {
      throw analysisError(`${written} gives ${fields.length} columns, but ${names.length} names follow it.`);
    }
    const generated = fields.map((field) => attribute(field.type));
    const args = castAll(given, parameters);
    return {
      columns: generated.map((each, i) => unqualified(names[i] ?? fields[i].name, each)),
      args,
      over: (input) => ({ kind: 'generate', input, signature, args, outer: outer || found.outer, generated }),
    };
  });
}

// Puts a view's query in the place of its name, so that filters and columns reach the scans below it.
import { everyPart, isDatetime, isNested, isString } from '../../exec/coercion';
import { cast } from '../../exec/plan/build';
import { itemOf, project } from '../../exec/plan/plan';
import { column } from '../../exec/plan/scalar';
import { type DataType, isIntegral, sameType, typeName } from '../../exec/types';
import { isNanos } from '../../spec/types';
import { analysisError } from '../analyse/errors';
import { type Bound, matchName, visible } from '../analyse/scope';
import { inView, type View } from './view';

const WIDENING = ['byte', 'short', 'int', 'long', 'float', 'double'];
const DIGITS = [3, 5, 10, 20];

/** Spark's rule for a cast that loses nothing. */
function canUpCast(from: DataType, to: DataType): boolean {
  if (from.kind === 'unknown' || sameType(from, to)) return true;
  if (isNested(from) || isNested(to)) return everyPart(from, to, canUpCast);
  if (isString(to)) return true;
  const [fromRank, toRank] = [WIDENING.indexOf(from.kind), WIDENING.indexOf(to.kind)];
  if (to.kind === 'decimal') {
    const whole = to.precision - to.scale;
    if (from.kind === 'decimal') return to.scale >= from.scale && whole >= from.precision - from.scale;
    return isIntegral(from) && whole >= DIGITS[fromRank];
  }
  if (from.kind === 'decimal') return isIntegral(to) && from.scale === 0 && from.precision < DIGITS[toRank];
  if (isDatetime(from) && isDatetime(to)) return to.kind !== 'date' && !isNanos(from);
  return fromRank >= 0 && fromRank < toRank;
}

const REPLACE_HINT = 'Define it again with CREATE OR REPLACE VIEW.';

function withFields({ plan, columns }: Bound, { fields, parts }: View): Bound {
  const given = visible(columns);
  const items = fields.map(({ name, type, source }, i) => {
    const found = source === undefined ? given.slice(i, i + 1) : matchName(given, source);
    if (found.length !== 1) throw analysisError(`Its query no longer gives one column for ${name}.`, REPLACE_HINT);
    const [{ attribute }] = found;
    if (canUpCast(attribute.type, type)) return itemOf(cast(column(attribute), type));
    const types = `${typeName(type)}, but its query now gives ${typeName(attribute.type)}`;
    throw analysisError(`Its column ${name} is ${types}.`, REPLACE_HINT);
  });
  return {
    plan: project(plan, items),
    columns: items.map(({ attribute }, i) => ({ name: fields[i].name, attribute, qualifier: parts })),
  };
}

export function expandView(view: View, analyse: () => Bound): Bound {
  return inView(view.parts, () => withFields(analyse(), view));
}

import {
  intervalFromRange,
  intervalFromText,
  intervalFromUnits,
  type IntervalPart,
} from '../../exec/datetime/intervals';
import { parseDate, parseTime, parseTimestamp } from '../../exec/datetime/parse';
import { BINARY, BOOLEAN, type DataType, DATE, INT, STRING, TIMESTAMP, TIMESTAMP_NTZ, VOID } from '../../exec/types';
import { type Position, toBergyError } from '../../spec/errors';
import { fromHex } from '../../spec/text';
import type { Value } from '../../spec/values';
import type { Expr } from '../ast/expression';
import {
  accept,
  acceptAny,
  action,
  after,
  type Alternative,
  choice,
  here,
  on,
  optional,
  otherwise,
  peek,
  refuse,
  repeat,
  sees,
  take,
  when,
} from './grammar';
import { wordSet } from './lookahead';
import { identifier } from './names';
import { type Constant, numberConstant, numberText } from './numbers';
import { singleString, stringLiteral } from './strings';
import { Numeral, Text } from './tokens';

function literal(at: Position, { type, value }: Constant): Expr {
  return { kind: 'literal', at, type, value };
}

interface TypedForm {
  readonly type: DataType;
  readonly parse: (text: string) => Value | undefined;
  readonly example: string;
}

const ZONED: TypedForm = {
  type: TIMESTAMP,
  parse: (text) => parseTimestamp(text, true),
  example: '2024-03-01 10:00:00',
};

const TYPED_FORMS: Record<string, TypedForm> = {
  DATE: { type: DATE, parse: parseDate, example: '2024-03-01' },
  TIME: { type: { kind: 'time' }, parse: parseTime, example: '10:00:00' },
  TIMESTAMP: ZONED,
  TIMESTAMP_LTZ: ZONED,
  TIMESTAMP_NTZ: { ...ZONED, type: TIMESTAMP_NTZ, parse: (text) => parseTimestamp(text, false) },
  X: { type: BINARY, parse: (text) => fromHex(text.length % 2 === 0 ? text : `0${text}`), example: '1F8B' },
};

const DAYS_FROM_TODAY = new Map(Object.entries({ yesterday: -1, today: 0, tomorrow: 1 }));

/** `DATE 'today'` and the like depend on the statement's clock, so they become calls. */
function namedTime(name: string, type: DataType, at: Position): Expr | undefined {
  const call = (callee: string, ...args: Expr[]): Expr => ({ kind: 'call', at, name: [callee], args });
  const cast = (operand: Expr): Expr => ({ kind: 'cast', at, operand, type, safe: false });
  if (name === 'epoch') return literal(at, { type, value: type === DATE ? 0 : 0n });
  if (name === 'now') return cast(call('current_timestamp'));
  const days = DAYS_FROM_TODAY.get(name);
  if (days === undefined) return undefined;
  return cast(call('date_add', call('current_date'), literal(at, { type: INT, value: days })));
}

function typed(keyword: string, { type, parse, example }: TypedForm, at: Position): Expr {
  const text = stringLiteral();
  return action(() => {
    const value = parse(text);
    if (value !== undefined) return literal(at, { type, value });
    const named = /^(date|timestamp)/.test(type.kind) ? namedTime(text.trim().toLowerCase(), type, at) : undefined;
    return (
      named ??
      refuse('SYNTAX', `'${text}' is not a valid ${keyword} literal.`, at, `Write it like ${keyword} '${example}'.`)
    );
  });
}

const UNIT_NAMES = 'YEAR MONTH WEEK DAY HOUR MINUTE SECOND MILLISECOND MICROSECOND NANOSECOND';
const UNITS = wordSet(`${UNIT_NAMES} ${UNIT_NAMES.replace(/\b(?= |$)/g, 'S')}`);

/** Whether an amount and its unit come at `distance`. */
function seesPart(distance = 1): boolean {
  const at = sees('-', distance) || sees('+', distance) ? distance + 1 : distance;
  const { tokenType } = peek(at);
  return (tokenType === Numeral || tokenType === Text) && UNITS.has(peek(at + 1).spelling);
}

function intervalPart(): IntervalPart {
  accept('+');
  const negative = accept('-');
  const amount = choice([otherwise(() => take(Numeral).image), otherwise(singleString)], 'an amount');
  const unit = acceptAny(UNITS)!;
  return action(() => ({ value: negative ? negated(amount.trim()) : amount, unit }));
}

function negated(amount: string): string {
  return amount.startsWith('-') ? amount.slice(1) : `-${amount.replace(/^\+/, '')}`;
}

function interval(at: Position, read: () => Constant): Expr {
  return action(() => {
    try {
      return literal(at, read());
    } catch (error) {
      throw toBergyError(error).withDefaults({ position: at });
    }
  });
}

function intervalOfParts(at: Position): Expr {
  const parts = repeat(() => optional(intervalPart, seesPart));
  const end = after('TO', identifier, () => parts.length === 1);
  return interval(at, () =>
    end === undefined ? intervalFromUnits(parts) : intervalFromRange(parts[0].value, parts[0].unit, end),
  );
}

function intervalOfText(at: Position): Expr {
  const text = stringLiteral();
  return interval(at, () => intervalFromText(text));
}

function number(): Expr {
  const [at, text] = [here(), numberText()];
  return action(() => literal(at, numberConstant(text, at)));
}

export function literals(): Alternative<Expr>[] {
  const hasText = (): boolean => peek(2).tokenType === Text;
  const constant = (keyword: string, type: DataType, value: Value): Alternative<Expr> =>
    on(
      keyword,
      (at) => literal(at, { type, value }),
      () => !sees('.', 2),
    );
  return [
    when(() => !sees('-') || peek(2).tokenType === Numeral, number),
    otherwise(() => literal(here(), { type: STRING, value: stringLiteral() })),
    constant('NULL', VOID, null),
    constant('TRUE', BOOLEAN, true),
    constant('FALSE', BOOLEAN, false),
    ...Object.entries(TYPED_FORMS).map(([keyword, form]) => on(keyword, (at) => typed(keyword, form, at), hasText)),
    on('INTERVAL', intervalOfParts, () => seesPart(2)),
    on('INTERVAL', intervalOfText, hasText),
  ];
}

// Every scalar function, by name.
import { ASSERTIONS } from './assertions';
import { ACCESS } from './collections/access';
import { ARRAYS } from './collections/arrays';
import { LAMBDAS } from './collections/lambdas';
import { MAPS } from './collections/maps';
import { SEQUENCE } from './collections/sequence';
import { SETS } from './collections/sets';
import { CSV } from './csv/convert';
import { CSV_SCHEMA } from './csv/infer-schema';
import type { ScalarFunction } from './define';
import { FROM_JSON } from './json/from-json';
import { JSON_SCHEMA } from './json/infer-schema';
import { JSON_PATHS } from './json/path';
import { TO_JSON } from './json/to-json';
import { ELEMENTARY } from './math/elementary';
import { HASHES } from './math/hashes';
import { RANDOM } from './math/random';
import { ROUNDING } from './math/rounding';
import { ARITHMETIC } from './operators/arithmetic';
import { BITWISE } from './operators/bitwise';
import { SPATIAL } from './spatial';
import { ENCODINGS } from './text/encodings';
import { FORMAT_NUMBER } from './text/format-number';
import { LIKE } from './text/like';
import { NUMBER_PICTURES } from './text/number-picture';
import { PRINTF } from './text/printf';
import { REGEX } from './text/regex';
import { REWRITING } from './text/rewriting';
import { SEARCHING } from './text/searching';
import { SLICING } from './text/slicing';
import { URLS } from './text/urls';
import { TIME_FIELDS } from './time/fields';
import { TIME_FORMATTING } from './time/formatting';
import { TIME_MAKING } from './time/making';
import { TIME_SHIFTING } from './time/shifting';
import { TRANSFORMS } from './transforms';
import { VARIANTS } from './variant';

const TOPICS = [
  ASSERTIONS,
  ACCESS,
  ARRAYS,
  LAMBDAS,
  MAPS,
  SEQUENCE,
  SETS,
  CSV,
  FROM_JSON,
  CSV_SCHEMA,
  JSON_SCHEMA,
  JSON_PATHS,
  TO_JSON,
  ELEMENTARY,
  HASHES,
  RANDOM,
  ROUNDING,
  ARITHMETIC,
  BITWISE,
  ENCODINGS,
  FORMAT_NUMBER,
  LIKE,
  NUMBER_PICTURES,
  PRINTF,
  REGEX,
  REWRITING,
  SEARCHING,
  SLICING,
  URLS,
  TIME_FIELDS,
  TIME_FORMATTING,
  TIME_MAKING,
  TIME_SHIFTING,
  TRANSFORMS,
  VARIANTS,
  SPATIAL,
];

const BY_NAME = new Map(TOPICS.flat().flatMap((entry) => entry.names.map((name) => [name, entry] as const)));

/** `name` is in lower case. */
export function findFunction(name: string): ScalarFunction | undefined {
  return BY_NAME.get(name);
}

/** In order, operators included. */
export function functionNames(): string[] {
  return [...BY_NAME.keys()].sort();
}

// Geometries and geographies to and from their well-known forms. A value is its WKB, and its column has the CRS.
import { wkbToWkt } from '../../formats/geo/to-wkt';
import { toHex } from '../../spec/text';
import { castKernel } from '../cast/cast';
import { textKernel } from '../cast/to-text';
import { executionError, quoted } from '../errors';
import { BINARY, STRING, type DataType } from '../types';
import type { ScalarFunction } from './define';
import { rule, simple } from './signature';

const GEOMETRY: DataType = { kind: 'geometry' };
const GEOGRAPHY: DataType = { kind: 'geography' };

function checkedWkb(bytes: Uint8Array): Uint8Array {
  if (wkbToWkt(bytes) !== undefined) return bytes;
  throw executionError(
    `X${quoted(toHex(bytes))} is not a geometry in well-known binary.`,
    "Iceberg takes ISO's WKB, and not EWKB.",
  );
}

export const SPATIAL: readonly ScalarFunction[] = [
  simple('st_geomfromwkb', [BINARY], GEOMETRY, checkedWkb),
  simple('st_geogfromwkb', [BINARY], GEOGRAPHY, checkedWkb),
  rule('st_geomfromtext st_geogfromtext', 1, (call) => {
    const type = call.name === 'st_geomfromtext' ? GEOMETRY : GEOGRAPHY;
    return { parameters: call.expect([STRING]), type, kernel: castKernel(STRING, type) };
  }),
  rule('st_asbinary st_astext', 1, (call) => {
    const parameters = [call.oneOf(0, GEOMETRY, GEOGRAPHY)];
    if (call.name === 'st_astext') return { parameters, type: STRING, kernel: textKernel(GEOMETRY) };
    return { parameters, type: BINARY, kernel: (bytes: Uint8Array) => bytes };
  }),
];

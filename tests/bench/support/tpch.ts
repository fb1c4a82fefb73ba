import { readFileSync } from 'node:fs';
import { splitStatements } from '../../../src/sql/split';

export const TPCH_TABLES = ['lineitem', 'orders', 'customer', 'part', 'partsupp', 'supplier', 'nation', 'region'];

const text = readFileSync(new URL('tpch.sql', import.meta.url), 'utf8');

/** By name, from `Q1` to `Q22`. */
export const TPCH = Object.fromEntries(
  splitStatements(text).map(({ start, end }, i) => [`Q${i + 1}`, text.slice(start, end)]),
);

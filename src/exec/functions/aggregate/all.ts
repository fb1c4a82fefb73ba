// Every list of aggregate functions.
export { SCHEMA_OF_VARIANTS } from '../variant';
export { COLLECTIONS } from './collections';
export { HISTOGRAMS } from './histogram';
export { PERCENTILES } from './percentiles';
export { PICKS } from './picks';
export { STATISTICS } from './statistics';
export { SUMS } from './sums';

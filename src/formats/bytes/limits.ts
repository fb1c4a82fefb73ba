export { checkUnpacked, MAX_UNPACKED } from '../../spec/limits';

export { quoteName, quoteParts, quoteString } from '../spec/quote';

import { action, optional, repeat, rule, take } from './grammar';
import { Text } from './tokens';

const ESCAPE = /\\(?:u([\da-fA-F]{4})|U([\da-fA-F]{8})|([01][0-7]{2})|([^]))|''|""/g;

/** `\%` and `\_` keep their backslash, for `LIKE`. Any other character after a backslash stands for itself. */
const ESCAPED: Record<string, string> = {
  0: '\0',
  b: '\b',
  n: '\n',
  r: '\r',
  t: '\t',
  Z: '\x1a',
  '%': '\\%',
  _: '\\_',
};

function unquote(image: string): string {
  const [quote] = image;
  if (quote === 'r' || quote === 'R') return image.slice(2, -1);
  return image.slice(1, -1).replace(ESCAPE, (match, unit?: string, point?: string, octal?: string, other?: string) => {
    if (other !== undefined) return ESCAPED[other] ?? other;
    if (match[0] !== '\\') return match[0] === quote ? quote : match;
    const code = octal ? parseInt(octal, 8) : parseInt(unit ?? point!, 16);
    return code > 0x10ffff ? '\ufffd' : String.fromCodePoint(code);
  });
}

export function singleString(): string {
  const { image } = take(Text);
  return action(() => unquote(image));
}

/** Strings side by side are one string. */
export const stringLiteral = rule('stringLiteral', (): string => {
  const pieces = [singleString(), ...repeat(() => optional(singleString))];
  return action(() => pieces.join(''));
});

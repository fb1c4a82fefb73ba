// Which encoding a file's bytes are in, where they show it.
import { BLOCK_BYTES } from './blocks';
import { excerpt, question, type Question } from './question';

const LEGACY = {
  'windows-1252': 'Western',
  'windows-1251': 'Cyrillic',
  'windows-1250': 'Central European',
  shift_jis: 'Japanese',
  gbk: 'Chinese',
  'euc-kr': 'Korean',
};
const SAMPLE_BYTES = 2 ** 16;
/** Anything but ASCII, with the letters around it. */
const WORD = /[a-z]{0,30}[\x80-\uffff][a-z\x80-\uffff]*/gi;

function decode(bytes: Uint8Array, encoding: string): string {
  return new TextDecoder(encoding).decode(bytes, { stream: true });
}

/** UTF-16 shows by its byte order mark, or by the zero half of each ASCII character. */
export function wideEncoding(head: Uint8Array): string | undefined {
  if (head[0] === 0xff && head[1] === 0xfe) return 'utf-16le';
  if (head[0] === 0xfe && head[1] === 0xff) return 'utf-16be';
  const top = head.subarray(0, 1024);
  const [even, odd] = [0, 1].map((side) => top.filter((byte, i) => byte === 0 && i % 2 === side).length);
  if (odd > top.length / 16 && odd > 8 * even) return 'utf-16le';
  return even > top.length / 16 && even > 8 * odd ? 'utf-16be' : undefined;
}

function isUtf8(block: Uint8Array): boolean {
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(block, { stream: block.length >= BLOCK_BYTES });
    return true;
  } catch {
    return false;
  }
}

function isCyrillic(text: string): boolean {
  const words = text.match(/\p{L}*\p{sc=Cyrl}\p{L}*/gu)?.filter((word) => word.length > 2) ?? [];
  const sound = words.filter(
    (word) => /^\p{sc=Cyrl}+$/u.test(word) && /^.(\p{Ll}+|\p{Lu}+)$/u.test(word) && /[аеёиоуыэюяіїєъ]/i.test(word),
  );
  return words.length > 0 && sound.length >= 0.9 * words.length;
}

/** Western words have an accent here and there, and no sign between their letters. */
function isWestern(text: string): boolean {
  return !/[À-ÿ]{3}|(?<![a-zÀ-ÿ])[À-ÿ]{2}(?![a-z])|[À-ß][^\0-\x7fÀ-ÿ]|\p{L}[^\0-\x7f\p{L}’´–—…\xa0]\p{L}|[\x80-\x9f]/u.test(
    text,
  );
}

/** For the first block that is not all ASCII. With a question, the encoding is only one to show the file in. */
export function narrowEncoding(block: Uint8Array): { encoding: string; question?: Question } {
  if (isUtf8(block)) return { encoding: 'utf-8' };
  const start = Math.max(0, block.findIndex((byte) => byte > 0x7f) - 30);
  const sample = block.subarray(start, start + SAMPLE_BYTES);
  if (isCyrillic(decode(sample, 'windows-1251'))) return { encoding: 'windows-1251' };
  if (isWestern(decode(sample, 'windows-1252'))) return { encoding: 'windows-1252' };
  const labels = Object.entries(LEGACY).map(([encoding, name]) => {
    const words = decode(sample, encoding).match(WORD) ?? [];
    return [encoding, `${name}: ${excerpt(words.slice(0, 2).join(' '))}`] as const;
  });
  const text = 'The file is not UTF-8. Which encoding reads right?';
  return { encoding: 'windows-1252', question: question('encoding', text, Object.fromEntries(labels)) };
}

/** How much of a file tells whether it is a web page. */
export const WEB_PAGE_BYTES = 256;

/** Some hosts answer every missing path with their front page. No file of a table starts as one does. */
export function isWebPage(bytes: Uint8Array): boolean {
  return /^\s*</.test(new TextDecoder().decode(bytes.subarray(0, WEB_PAGE_BYTES)));
}

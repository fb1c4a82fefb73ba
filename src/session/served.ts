export const FOLDER_ENDPOINT = '/_bergy';

/** What the `bergy` command offers the page that it serves. Paths start at the page's origin. */
export interface Served {
  readonly relay?: { readonly path: string; readonly origins: readonly string[] };
  /** A folder of tables, which answers as a bucket does. */
  readonly folder?: { readonly endpoint: string; readonly bucket: string; readonly firstTable: readonly string[] };
}

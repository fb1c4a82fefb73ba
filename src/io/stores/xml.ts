// The flat XML of the stores' replies. A worker has no DOMParser.

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

/** The raw content of each element with this name. Such elements must not nest. */
export function elements(xml: string, name: string): string[] {
  return Array.from(xml.matchAll(new RegExp(`<${name}(?: [^<>]*)?(?<!/)>(.*?)</${name}>`, 'gs')), (match) => match[1]);
}

/** The text of the first element with this name. */
export function textOf(xml: string, name: string): string | undefined {
  return elements(xml, name)
    .at(0)
    ?.replace(/&(?:(amp|lt|gt|quot|apos)|#(\d{1,6}|x[\da-fA-F]{1,5}));/g, (_, entity?: string, code?: string) =>
      entity ? ENTITIES[entity] : String.fromCodePoint(Number(`0${code}`)),
    );
}

export function escapeXml(text: string): string {
  return text.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

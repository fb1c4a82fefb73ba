export function download(name: string, bytes: Uint8Array | Blob): void {
  const href = URL.createObjectURL(new Blob([bytes as BlobPart], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // Some browsers start to read it only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

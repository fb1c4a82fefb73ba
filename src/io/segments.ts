// A location's segments as names of files, in OPFS and in a backup.

/** A file cannot be called ``, `.` or `..`, or have a backslash. All of them are plain text in a location. */
export function entryName(segment: string): string {
  return /^\.{0,2}$/.test(segment) ? `%${segment}` : segment.replace(/[%\\\0]/g, encodeURIComponent);
}

export function segmentOf(name: string): string {
  return /^%\.{0,2}$/.test(name) ? name.slice(1) : decodeURIComponent(name);
}

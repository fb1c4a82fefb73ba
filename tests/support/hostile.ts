/** Text that would do harm if it were ever taken for markup, SQL, code, a property of an object or a path. */
export const HOSTILE = [
  '<img src=x onerror="window.ran=1"><script>window.ran=1</script>',
  `'); DROP TABLE victim; --"\``,
  '${globalThis.ran=1}*/globalThis.ran=1/*',
  '__proto__',
  'constructor',
  '../../../escape',
  '..',
  '/a//b\\c%2F?x#y',
];

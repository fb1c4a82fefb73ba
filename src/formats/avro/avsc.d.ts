declare module 'avsc/etc/browser/avsc-types.js' {
  const avsc: { Type: { prototype: object; forSchema(schema: unknown): unknown } };
  export default avsc;
}

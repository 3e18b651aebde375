/** What models send for an optional argument that they have no use for. */
export const FILLERS = {
  null: () => null,
  empty: (schema) => (schema.type === 'array' ? [] : ''),
  'hollow objects': (schema) =>
    schema.type === 'object' ? pad({ ...schema, required: [] }, {}, FILLERS.empty) : null,
};

/** `value` with a filler for each optional argument that it lacks, at any depth. */
export function pad(schema, value, filler) {
  if (Array.isArray(value)) return value.map((item) => pad(schema.items, item, filler));
  if (schema.type !== 'object') return value;
  const fields = Object.entries(schema.properties ?? {}).map(([name, field]) => [
    name,
    name in value ? pad(field, value[name], filler) : filler(field),
  ]);
  return { ...value, ...Object.fromEntries(fields) };
}

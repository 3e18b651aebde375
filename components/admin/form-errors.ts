import { explain, fieldProblems } from '@/lib/client/failures';

/** Puts a refusal at the field that it names. `rest` is the error if the form has no such field. */
export function formErrors<Field extends string>(
  error: Error | null,
  ...fields: Field[]
): Partial<Record<Field, string>> & { rest: Error | null } {
  const field = fields.find((name) => name === fieldProblems(error)[0]?.path);
  const atField: Partial<Record<Field, string>> = {};
  if (field) atField[field] = explain(error);
  return { ...atField, rest: field ? null : error };
}

import type { RevisedField } from '@/lib/imports/revision.contract';

/** Names a conflict of a re-imported script: one field of one scene or shot. */
export function conflictKey(id: string, field: RevisedField): string {
  return `${id}.${field}`;
}

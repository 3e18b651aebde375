import type { OutputOf } from '@/lib/client/call';

export type ListedProvider = OutputOf<'list_providers'>['providers'][number];

/** The reads that a change to a provider or a model makes out of date. */
export const OUTDATED = ['list_providers', 'list_catalog', 'list_models'] as const;

export function isSetUp({ source, keyUnreadable }: ListedProvider): boolean {
  return source !== 'none' && !keyUnreadable;
}

import type { Platform } from '@/lib/platform/platform';

/** Tells every open tab that a model, a price, an account or a pause has changed. */
export async function announceProviders({
  db,
  events,
}: Pick<Platform, 'db' | 'events'>): Promise<void> {
  for (const { id } of await db.workspace.findMany({ select: { id: true } }))
    events.publish(id, { type: 'providers' });
}

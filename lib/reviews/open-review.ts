import type { Database } from '@/lib/platform/database/connection';
import type { ClientReview, EpisodeReview } from './client-review.contract';
import { presentEpisodeReview } from './episode-review';
import { findOpenLink, presentReview } from './open-link';

export async function openReview(
  db: Database,
  token: string,
): Promise<ClientReview | EpisodeReview | null> {
  const link = await findOpenLink(db, token);
  if (!link) return null;
  return link.episodeId ? presentEpisodeReview(db, link) : presentReview(db, link);
}

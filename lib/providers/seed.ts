import { sha256 } from '@/lib/platform/ids';
import type { Submission } from './provider';

/** Different for each attempt and the same after a restart, so it also identifies a lost request. */
export function seedOf({ attemptId }: Submission): number {
  return Number.parseInt(sha256(attemptId).slice(0, 8), 16) >>> 1;
}

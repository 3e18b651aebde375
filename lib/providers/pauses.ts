import type { z } from 'zod';
import type { Queries } from '@/lib/platform/database/connection';
import { logError } from '@/lib/platform/log';
import type { Platform } from '@/lib/platform/platform';
import { announceProviders } from './announce-providers';
import type { pauseSchema } from './list-models.contract';
import type { Outcome } from './provider';

export type Pause = z.infer<typeof pauseSchema>;

type Services = Pick<Platform, 'db' | 'events'>;

/** Rejections that every further job would meet too. */
const PAUSING_CODES = ['provider_no_credit', 'provider_bad_key'];

/** Each try costs one job its place, so tries grow rarer. A top-up is still noticed without anyone's help. */
const FIRST_PAUSE_SECONDS = 30;
const LONGEST_PAUSE_SECONDS = 1800;

export async function readPauses(db: Queries): Promise<Pause[]> {
  const rows = await db.providerPause.findMany({ orderBy: { provider: 'asc' } });
  return rows.map(({ provider, reason, retryAt, manual }) => ({
    provider,
    reason,
    manual,
    retryAt: manual ? undefined : retryAt.toISOString(),
  }));
}

export async function pauseByHand(db: Queries, provider: string, why?: string): Promise<void> {
  const reason = why ? `An administrator paused it: “${why}”` : 'An administrator paused it.';
  const row = { provider, reason, manual: true, strikes: 0, retryAt: new Date() };
  await db.providerPause.upsert({ where: { provider }, create: row, update: row });
}

export async function endAutomaticPause(db: Queries, provider: string): Promise<void> {
  await db.providerPause.deleteMany({ where: { provider, manual: false } });
}

async function pause(services: Services, provider: string, reason: string): Promise<void> {
  // Jobs that were sent together fail together, and count as one strike.
  const paused = await services.db.$executeRaw`
    INSERT INTO "ProviderPause" AS p (provider, reason, strikes, "retryAt")
    VALUES (${provider}, ${reason}, 1, clock_timestamp() + ${FIRST_PAUSE_SECONDS}::int * interval '1 second')
    ON CONFLICT (provider) DO UPDATE SET reason = excluded.reason, strikes = p.strikes + 1,
      "retryAt" = clock_timestamp() + interval '1 second' *
        least(${FIRST_PAUSE_SECONDS}::int * 2 ^ least(p.strikes, 20), ${LONGEST_PAUSE_SECONDS}::int)
    WHERE NOT p.manual AND p."retryAt" <= clock_timestamp()`;
  if (paused === 0) return;
  logError(`${provider} is paused`, reason);
  await announceProviders(services);
}

/** Pauses a provider that turns the studio down, and ends the pause when a probe gets through. */
export async function notePause(
  services: Services,
  provider: string,
  outcome: Outcome,
  probing = false,
): Promise<void> {
  if (probing && (outcome.kind === 'accepted' || outcome.kind === 'completed')) {
    await endAutomaticPause(services.db, provider);
    await announceProviders(services);
  }
  const turnedDown = outcome.kind === 'rejected' && PAUSING_CODES.includes(outcome.code);
  // Without a new pause after a probe that shows nothing, the whole queue would follow it.
  const inconclusive = probing && (outcome.kind === 'unknown' || outcome.kind === 'refused');
  if (turnedDown || inconclusive) await pause(services, provider, outcome.reason);
}

/** One lost request is bad luck. This many with no picture in between is a provider that bills for nothing. */
const WRITE_OFFS_IN_A_ROW = 5;

export async function noteWriteOff(services: Services, provider: string): Promise<void> {
  const latest = await services.db.job.findMany({
    where: {
      provider,
      endedAt: { not: null },
      OR: [{ status: 'succeeded' }, { loss: 'write_off' }],
    },
    orderBy: { endedAt: 'desc' },
    select: { loss: true },
    take: WRITE_OFFS_IN_A_ROW,
  });
  if (latest.filter(({ loss }) => loss).length < WRITE_OFFS_IN_A_ROW) return;
  await pause(
    services,
    provider,
    `Its last ${WRITE_OFFS_IN_A_ROW} requests ended with an unknown outcome.`,
  );
}

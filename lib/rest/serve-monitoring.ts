import { collectDefaultMetrics, Gauge, Registry } from 'prom-client';
import { authenticateBearer, hasToken } from '@/lib/accounts/authenticate';
import { requireScope } from '@/lib/accounts/authorize';
import type { Studio } from '@/lib/operations/studio';
import type { Queries } from '@/lib/platform/database/connection';
import { jsonResponse } from '@/lib/platform/http';
import { VERSION } from '@/lib/platform/package-root';
import { readPauses } from '@/lib/providers/pauses';
import { OPEN_STATUSES } from '@/lib/rules/job-status';
import { descriptorOf, PROVIDER_NAMES } from '@/lib/rules/providers';

/** GET /api/health: whether the database answers, and a picture could be stored. */
export async function serveHealth({ db, dispatcher }: Studio): Promise<Response> {
  await db.$queryRaw`SELECT 1`;
  const reason = await dispatcher.store.problem();
  const report = jsonResponse({ status: reason ? 'stalled' : 'ok', reason, version: VERSION });
  return reason ? new Response(report.body, { headers: report.headers, status: 503 }) : report;
}

const ENDED_STATUSES = ['succeeded', 'failed', 'cancelled'];

let processMetrics: Registry | undefined;

/** Made at the first scrape, since watching the event loop costs a little all the time. */
function ofProcess(): Registry {
  if (!processMetrics) collectDefaultMetrics({ register: (processMetrics = new Registry()) });
  return processMetrics;
}

interface JobCount {
  provider: string;
  status: string;
  jobs: number;
  oldestSeconds: number;
}

/** Read from the database, so that any web process speaks for the workers too. */
async function ofInstallation(db: Queries): Promise<Registry> {
  const named = await db.providerAccount.findMany({ select: { provider: true } });
  const unnamed = PROVIDER_NAMES.filter((name) => !descriptorOf(name).account?.isNamed);
  const providers = [...new Set([...unnamed, ...named.map(({ provider }) => provider)])];
  const counts = await db.$queryRaw<JobCount[]>`
    SELECT provider, status::text, count(*)::int AS jobs,
      extract(epoch FROM now() - min("createdAt"))::float8 AS "oldestSeconds"
    FROM "Job"
    WHERE status IN ('queued', 'submitting', 'submitted', 'ambiguous', 'fetched')
      OR (provider = ANY(${providers}::text[]) AND "endedAt" > now() - interval '5 minutes')
    GROUP BY provider, status`;
  const pauses = await readPauses(db);

  const registry = new Registry();
  const gauge = (name: string, help: string, ...labelNames: string[]): Gauge =>
    new Gauge({ name: `flow_studio_${name}`, help, labelNames, registers: [registry] });
  const open = gauge('open_jobs', 'Jobs that have not ended.', 'provider', 'status');
  const ended = gauge('ended_jobs', 'Jobs that ended in the last 5 minutes.', 'provider', 'status');
  const waited = gauge('oldest_queued_seconds', 'The age of the oldest queued job.', 'provider');
  const paused = gauge('provider_paused', '1 while a provider is paused.', 'provider');
  for (const provider of providers) {
    const countOf = (status: string): JobCount | undefined =>
      counts.find((count) => count.provider === provider && count.status === status);
    for (const status of OPEN_STATUSES) open.set({ provider, status }, countOf(status)?.jobs ?? 0);
    for (const status of ENDED_STATUSES)
      ended.set({ provider, status }, countOf(status)?.jobs ?? 0);
    waited.set({ provider }, countOf('queued')?.oldestSeconds ?? 0);
    paused.set({ provider }, Number(pauses.some((pause) => pause.provider === provider)));
  }
  return registry;
}

/** GET /api/metrics, for FLOW_STUDIO_METRICS_KEY or a key of scope `admin`. */
export async function serveMetrics(studio: Studio, { headers }: Request): Promise<Response> {
  const metricsKey = studio.settings.FLOW_STUDIO_METRICS_KEY;
  if (!metricsKey || !hasToken(headers, metricsKey))
    requireScope(await authenticateBearer(studio, headers), 'admin');
  const all = Registry.merge([await ofInstallation(studio.db), studio.calls.registry, ofProcess()]);
  return new Response(await all.metrics(), {
    headers: { 'content-type': all.contentType, 'cache-control': 'no-store' },
  });
}

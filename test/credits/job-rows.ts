import { holdCredits, lockWallet, settleCredits } from '@/lib/credits/ledger';
import { readLimits } from '@/lib/credits/limits';
import { pinJobs } from '@/lib/credits/pin-jobs';
import { requireCredits } from '@/lib/credits/require-credits';
import { CHECKS } from '@/lib/operator/audit/checks';
import { newId } from '@/lib/platform/ids';

/** A workspace whose jobs are bare rows, so that a test can price and end them as it likes. */
export async function newLedger(app, credits: number) {
  const agent = await app.admin.newWorkspace(credits);
  const { workspaceId, keyId } = agent;
  const { userId } = await app.db.apiKey.findUniqueOrThrow({ where: { id: keyId } });
  const buyer = { workspaceId, userId, keyId };

  /** Stores queued jobs, with no hold. Their provider bills. */
  async function store(tx, prices: number[]) {
    const id = newId('w');
    await tx.work.create({
      data: { ...buyer, id, requestId: id, fingerprint: id, joinDigest: id, operation: 'test' },
    });
    const now = new Date();
    const jobs = prices.map((priceCredits) => ({
      ...buyer,
      id: newId('j'),
      workId: id,
      status: 'queued',
      version: 1,
      provider: 'openai',
      priceCredits,
      order: { model: { id: 'billed', estimatedCostUsd: 0.01 }, prompt: 'A fox' },
      createdAt: now,
      runAt: now,
      deadlineAt: now,
    }));
    await tx.job.createMany({ data: jobs });
    return jobs;
  }

  /** Ends a job's row, with no transfer. */
  async function markEnded(tx, { id, status, chargedCredits = 0, loss = null }) {
    const file = { mimeType: 'image/png', width: 1, height: 1, bytes: 1, sha256: '0' };
    const asset =
      status === 'succeeded' &&
      (await tx.asset.create({ data: { ...file, id: newId('img'), workspaceId } }));
    const data = { status, chargedCredits, loss, assetId: asset?.id, endedAt: new Date() };
    return tx.job.update({ where: { id }, data });
  }

  const admit = (prices: number[]) =>
    app.db.$transaction(async (tx) => {
      const limits = await readLimits(tx, buyer, await lockWallet(tx, workspaceId));
      const terms = { flowIds: [], isBillable: true };
      const jobs = (await store(tx, prices)).map((job) => ({ ...job, ...terms }));
      requireCredits('', limits, jobs);
      await pinJobs(tx, limits, jobs);
      await holdCredits(tx, workspaceId, jobs);
      return jobs;
    });

  const end = (endings) =>
    app.db.$transaction(async (tx) => {
      await lockWallet(tx, workspaceId);
      const jobs = [];
      for (const ending of endings) jobs.push(await markEnded(tx, ending));
      await settleCredits(tx, workspaceId, jobs);
    });

  /** As in "hold 10, capture 4, release 6". */
  async function transfersOf(jobId: string) {
    const rows = await app.db.transfer.findMany({ where: { jobId }, orderBy: { id: 'asc' } });
    return rows.map(({ kind, credits }) => `${kind} ${credits}`).join(', ');
  }

  return { ...agent, store, markEnded, admit, end, transfersOf };
}

/** Bare rows have no events or attempts, so only these checks apply to them. */
const ABOUT_MONEY = /ledger|transfer|wallet|charge|settled|refund|budget/;

export async function failingMoneyChecks(db) {
  const failing = [];
  for (const [check, sql] of Object.entries(CHECKS))
    if (ABOUT_MONEY.test(check) && (await db.$queryRawUnsafe(sql)).length > 0) failing.push(check);
  return failing;
}

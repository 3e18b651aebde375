/** Moves a job's rows in time, behind the backs of the triggers that forbid it. */
export function backdateJob(db, jobId: string, boughtAt: Date, endedAt = boughtAt) {
  return db.$transaction(async (tx) => {
    await tx.$executeRaw`SET LOCAL session_replication_role = replica`;
    await tx.transfer.updateMany({ where: { jobId, kind: 'hold' }, data: { createdAt: boughtAt } });
    await tx.transfer.updateMany({
      where: { jobId, kind: { in: ['capture', 'release'] } },
      data: { createdAt: endedAt },
    });
    await tx.jobAttempt.updateMany({ where: { jobId }, data: { startedAt: boughtAt } });
    await tx.job.updateMany({ where: { id: jobId, endedAt: { not: null } }, data: { endedAt } });
  });
}

export function backdateTransfers(db, where: object, createdAt: Date) {
  return db.$transaction(async (tx) => {
    await tx.$executeRaw`SET LOCAL session_replication_role = replica`;
    await tx.transfer.updateMany({ where, data: { createdAt } });
  });
}

/** Sums the months afresh after such moves. */
export async function sumMonthsAgain(db) {
  await db.monthlySpend.deleteMany();
  await db.$executeRaw`
    INSERT INTO "MonthlySpend" (month, "workspaceId", member, key, series, model, provider, "jobKind", entries, credits)
    SELECT date_trunc('month', t."createdAt", 'UTC'), t."workspaceId", j."userId", coalesce(j."keyId", 'unassigned'),
      coalesce(j."flowId", 'unassigned'), j."order" #>> '{model,id}', j.provider, j.kind,
      count(*), sum(CASE t.kind WHEN 'refund' THEN -t.credits ELSE t.credits END)
    FROM "Transfer" t JOIN "Job" j ON j.id = t."jobId" WHERE t.kind IN ('capture', 'refund')
    GROUP BY 1, 2, 3, 4, 5, 6, 7, 8`;
}

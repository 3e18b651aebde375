import { readFileSync } from 'node:fs';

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

/** Sums the months afresh after such moves, as the migration does for a ledger from before it. */
export async function sumMonthsAgain(db) {
  const sql = readFileSync('prisma/migrations/20261226091123_monthly_spend/migration.sql', 'utf8');
  await db.monthlySpend.deleteMany();
  await db.$executeRawUnsafe(sql.slice(sql.lastIndexOf('INSERT INTO')));
}

-- CreateTable
CREATE TABLE "LedgerTotal" (
    "workspaceId" TEXT NOT NULL,
    "kind" "TransferKind" NOT NULL,
    "member" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "series" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "provider" TEXT NOT NULL,
    "isWrittenOff" BOOLEAN NOT NULL,
    "entries" BIGINT NOT NULL,
    "credits" BIGINT NOT NULL,

    CONSTRAINT "LedgerTotal_pkey" PRIMARY KEY ("workspaceId","kind","member","key","series","model","provider","isWrittenOff")
);

-- One row is written for each group of a statement's transfers, under the wallet's lock.
-- The plan is kept, so it must not scan "Job" even if it was made while that was small.
CREATE FUNCTION add_to_totals() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
BEGIN
  INSERT INTO "LedgerTotal" AS total
  SELECT t."workspaceId", t.kind, coalesce(j.member, ''), coalesce(j.key, ''), coalesce(j.series, ''),
    coalesce(j.model, ''), coalesce(j.provider, ''), (t.kind = 'release' AND j.loss = 'write_off') IS TRUE,
    count(*), sum(t.credits)
  FROM added t LEFT JOIN LATERAL (
    SELECT "userId" AS member, coalesce("keyId", 'unassigned') AS key, coalesce("flowId", 'unassigned') AS series,
      "order" #>> '{model,id}' AS model, provider, loss
    FROM "Job" WHERE id = t."jobId" LIMIT 1) j ON true
  GROUP BY 1, 2, 3, 4, 5, 6, 7, 8
  ON CONFLICT ON CONSTRAINT "LedgerTotal_pkey"
  DO UPDATE SET entries = total.entries + excluded.entries, credits = total.credits + excluded.credits;
  RETURN NULL;
END $$;

CREATE TRIGGER "Transfer_adds_to_totals" AFTER INSERT ON "Transfer" REFERENCING NEW TABLE AS added
  FOR EACH STATEMENT EXECUTE FUNCTION add_to_totals();

INSERT INTO "LedgerTotal"
SELECT t."workspaceId", t.kind, coalesce(j.member, ''), coalesce(j.key, ''), coalesce(j.series, ''),
  coalesce(j.model, ''), coalesce(j.provider, ''), (t.kind = 'release' AND j.loss = 'write_off') IS TRUE,
  count(*), sum(t.credits)
FROM "Transfer" t LEFT JOIN (
  SELECT id, "userId" AS member, coalesce("keyId", 'unassigned') AS key, coalesce("flowId", 'unassigned') AS series,
    "order" #>> '{model,id}' AS model, provider, loss
  FROM "Job") j ON j.id = t."jobId"
GROUP BY 1, 2, 3, 4, 5, 6, 7, 8;

-- AlterTable
ALTER TABLE "Job" ADD COLUMN "retried" BOOLEAN NOT NULL DEFAULT false;
UPDATE "Job" SET "retried" = true WHERE "id" IN (SELECT "retryOfId" FROM "Job");

-- DropIndex
DROP INDEX "Activity_createdAt_idx";
DROP INDEX "Activity_workspaceId_createdAt_idx";

-- CreateIndex
CREATE INDEX "Activity_workspaceId_id_idx" ON "Activity"("workspaceId", "id");
CREATE INDEX "Activity_conversationId_idx" ON "Activity"("conversationId");
CREATE INDEX "BudgetRequest_createdAt_id_idx" ON "BudgetRequest"("createdAt", "id");
CREATE INDEX "BudgetRequest_status_createdAt_idx" ON "BudgetRequest"("status", "createdAt");
CREATE INDEX "JobAttempt_startedAt_idx" ON "JobAttempt"("startedAt");

-- Prisma cannot state these. A job that goes well adds one entry, to Job_ended.
CREATE INDEX "Activity_callers" ON "Activity" ("workspaceId", "userId", coalesce("keyId", ''), "operation");
CREATE INDEX "Activity_errors" ON "Activity" ("id") WHERE "errorCode" IS NOT NULL;
CREATE INDEX "CandidateComment_unread" ON "CandidateComment" ("reviewLinkId") WHERE "unread";
CREATE INDEX "Job_ended" ON "Job" ("endedAt") WHERE "endedAt" IS NOT NULL;
CREATE INDEX "Job_unsettled" ON "Job" ("status", "workspaceId")
  WHERE "endedAt" IS NOT NULL AND "assetId" IS NULL AND NOT "dismissed" AND NOT "retried";
CREATE INDEX "Transfer_rare_kinds" ON "Transfer" ("kind", "id") WHERE "kind" NOT IN ('hold', 'capture');

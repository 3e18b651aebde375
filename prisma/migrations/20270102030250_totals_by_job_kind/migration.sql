-- Every job so far bought a picture.
ALTER TABLE "LedgerTotal" ADD COLUMN "jobKind" TEXT NOT NULL DEFAULT 'picture';
UPDATE "LedgerTotal" SET "jobKind" = '' WHERE "kind" IN ('grant', 'revoke');
ALTER TABLE "LedgerTotal" ALTER COLUMN "jobKind" DROP DEFAULT, DROP CONSTRAINT "LedgerTotal_pkey",
  ADD CONSTRAINT "LedgerTotal_pkey" PRIMARY KEY ("workspaceId", "kind", "member", "key", "series", "model", "provider", "jobKind", "isWrittenOff");

ALTER TABLE "MonthlySpend" ADD COLUMN "jobKind" TEXT NOT NULL DEFAULT 'picture';
ALTER TABLE "MonthlySpend" ALTER COLUMN "jobKind" DROP DEFAULT, DROP CONSTRAINT "MonthlySpend_pkey",
  ADD CONSTRAINT "MonthlySpend_pkey" PRIMARY KEY ("month", "workspaceId", "member", "key", "series", "model", "provider", "jobKind");

-- One row is written for each group of a statement's transfers, under the wallet's lock.
-- The plan is kept, so it must not scan "Job" even if it was made while that was small.
CREATE OR REPLACE FUNCTION add_to_totals() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
BEGIN
  INSERT INTO "LedgerTotal" AS total ("workspaceId", kind, member, key, series, model, provider, "jobKind", "isWrittenOff", entries, credits)
  SELECT t."workspaceId", t.kind, coalesce(j.member, ''), coalesce(j.key, ''), coalesce(j.series, ''),
    coalesce(j.model, ''), coalesce(j.provider, ''), coalesce(j.kind, ''), (t.kind = 'release' AND j.loss = 'write_off') IS TRUE,
    count(*), sum(t.credits)
  FROM added t LEFT JOIN LATERAL (
    SELECT "userId" AS member, coalesce("keyId", 'unassigned') AS key, coalesce("flowId", 'unassigned') AS series,
      "order" #>> '{model,id}' AS model, provider, kind, loss
    FROM "Job" WHERE id = t."jobId" LIMIT 1) j ON true
  GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9
  ON CONFLICT ON CONSTRAINT "LedgerTotal_pkey"
  DO UPDATE SET entries = total.entries + excluded.entries, credits = total.credits + excluded.credits;
  RETURN NULL;
END $$;

CREATE OR REPLACE FUNCTION add_to_months() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
BEGIN
  INSERT INTO "MonthlySpend" AS total (month, "workspaceId", member, key, series, model, provider, "jobKind", entries, credits)
  SELECT date_trunc('month', t."createdAt", 'UTC'), t."workspaceId", j.member, j.key, j.series, j.model, j.provider, j.kind,
    count(*), sum(CASE t.kind WHEN 'refund' THEN -t.credits ELSE t.credits END)
  FROM added t, LATERAL (
    SELECT "userId" AS member, coalesce("keyId", 'unassigned') AS key, coalesce("flowId", 'unassigned') AS series,
      "order" #>> '{model,id}' AS model, provider, kind
    FROM "Job" WHERE id = t."jobId" LIMIT 1) j
  WHERE t.kind IN ('capture', 'refund')
  GROUP BY 1, 2, 3, 4, 5, 6, 7, 8
  ON CONFLICT ON CONSTRAINT "MonthlySpend_pkey"
  DO UPDATE SET entries = total.entries + excluded.entries, credits = total.credits + excluded.credits;
  RETURN NULL;
END $$;

-- CreateTable
CREATE TABLE "MonthlySpend" (
    "month" TIMESTAMPTZ(3) NOT NULL,
    "workspaceId" TEXT NOT NULL,
    "member" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "series" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "provider" TEXT NOT NULL,
    "entries" BIGINT NOT NULL,
    "credits" BIGINT NOT NULL,

    CONSTRAINT "MonthlySpend_pkey" PRIMARY KEY ("month","workspaceId","member","key","series","model","provider")
);

-- As add_to_totals.
CREATE FUNCTION add_to_months() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
BEGIN
  INSERT INTO "MonthlySpend" AS total
  SELECT date_trunc('month', t."createdAt", 'UTC'), t."workspaceId", j.member, j.key, j.series, j.model, j.provider,
    count(*), sum(CASE t.kind WHEN 'refund' THEN -t.credits ELSE t.credits END)
  FROM added t, LATERAL (
    SELECT "userId" AS member, coalesce("keyId", 'unassigned') AS key, coalesce("flowId", 'unassigned') AS series,
      "order" #>> '{model,id}' AS model, provider
    FROM "Job" WHERE id = t."jobId" LIMIT 1) j
  WHERE t.kind IN ('capture', 'refund')
  GROUP BY 1, 2, 3, 4, 5, 6, 7
  ON CONFLICT ON CONSTRAINT "MonthlySpend_pkey"
  DO UPDATE SET entries = total.entries + excluded.entries, credits = total.credits + excluded.credits;
  RETURN NULL;
END $$;

CREATE TRIGGER "Transfer_adds_to_months" AFTER INSERT ON "Transfer" REFERENCING NEW TABLE AS added
  FOR EACH STATEMENT EXECUTE FUNCTION add_to_months();

INSERT INTO "MonthlySpend"
SELECT date_trunc('month', t."createdAt", 'UTC'), t."workspaceId", j."userId", coalesce(j."keyId", 'unassigned'),
  coalesce(j."flowId", 'unassigned'), j."order" #>> '{model,id}', j.provider,
  count(*), sum(CASE t.kind WHEN 'refund' THEN -t.credits ELSE t.credits END)
FROM "Transfer" t JOIN "Job" j ON j.id = t."jobId" WHERE t.kind IN ('capture', 'refund')
GROUP BY 1, 2, 3, 4, 5, 6, 7;

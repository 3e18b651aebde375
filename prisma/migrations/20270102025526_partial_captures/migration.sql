ALTER TABLE "Job" ADD COLUMN "chargedCredits" INTEGER NOT NULL DEFAULT 0;
UPDATE "Job" SET "chargedCredits" = "priceCredits" WHERE "status" = 'succeeded';

ALTER TABLE "Job" DROP CONSTRAINT "Job_priced",
  ADD CONSTRAINT "Job_charged_within_price" CHECK ("chargedCredits" BETWEEN 0 AND "priceCredits"),
  ADD CONSTRAINT "Job_charged_only_for_success" CHECK ("chargedCredits" = 0 OR "status" = 'succeeded'),
  ADD CONSTRAINT "Job_refunded_within_charge" CHECK ("refundedCredits" BETWEEN 0 AND "chargedCredits");

-- Transfers are checked against these columns as they are added, so the columns must then stay put.
CREATE FUNCTION refuse_repricing() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION 'job %: its price is final, and so are its status and charge once it has ended', OLD.id;
END $$;

CREATE TRIGGER "Job_price_and_end_are_final" BEFORE UPDATE ON "Job" FOR EACH ROW
  WHEN (NEW."priceCredits" <> OLD."priceCredits" OR (
    OLD."status" IN ('succeeded', 'failed', 'cancelled')
    AND (NEW."status" <> OLD."status" OR NEW."chargedCredits" <> OLD."chargedCredits")))
  EXECUTE FUNCTION refuse_repricing();

ALTER TABLE "Transfer" ADD CONSTRAINT "Transfer_with_job" CHECK (("jobId" IS NULL) = ("kind" IN ('grant', 'revoke')));

DROP INDEX "Transfer_one_hold";
DROP INDEX "Transfer_one_settlement";
CREATE UNIQUE INDEX "Transfer_once_for_a_job" ON "Transfer" ("jobId", "kind") WHERE "kind" IN ('hold', 'capture', 'release');

DROP TRIGGER "Transfer_equals_price" ON "Transfer";
DROP FUNCTION require_job_price();

-- It runs after the whole statement, so a capture and the release of the rest must be added together.
-- The plan is kept, so it must not scan a table even if it was made while that was small.
CREATE FUNCTION require_transfers_to_match_jobs() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
DECLARE
  problem text;
BEGIN
  SELECT 'job ' || t."jobId" || ': ' || broken.rule INTO problem
  FROM added t,
    LATERAL (SELECT status, "priceCredits", "chargedCredits", "refundedCredits" FROM "Job" WHERE id = t."jobId" LIMIT 1) j,
    LATERAL (
      SELECT coalesce(sum(credits) FILTER (WHERE kind = 'hold'), 0) AS held,
        coalesce(sum(credits) FILTER (WHERE kind = 'capture'), 0) AS captured,
        coalesce(sum(credits) FILTER (WHERE kind = 'release'), 0) AS released,
        coalesce(sum(credits) FILTER (WHERE kind = 'refund'), 0) AS refunded
      FROM "Transfer" WHERE "jobId" = t."jobId") ledger,
    LATERAL (SELECT CASE
      WHEN held <> j."priceCredits" THEN 'its hold must equal its price'
      WHEN t.kind = 'hold' THEN NULL
      WHEN j.status NOT IN ('succeeded', 'failed', 'cancelled') THEN 'it must end before it is settled'
      WHEN captured <> j."chargedCredits" THEN 'its capture must equal its charge'
      WHEN captured + released <> held THEN 'its capture and release must add up to its hold'
      WHEN refunded <> j."refundedCredits" THEN 'its refunds must add up to what it records as refunded'
    END) AS broken (rule)
  WHERE broken.rule IS NOT NULL LIMIT 1;
  IF problem IS NOT NULL THEN
    RAISE EXCEPTION '%', problem;
  END IF;
  RETURN NULL;
END $$;

CREATE TRIGGER "Transfer_matches_its_job" AFTER INSERT ON "Transfer" REFERENCING NEW TABLE AS added
  FOR EACH STATEMENT EXECUTE FUNCTION require_transfers_to_match_jobs();

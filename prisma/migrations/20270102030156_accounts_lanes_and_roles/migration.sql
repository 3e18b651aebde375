-- DropIndex
DROP INDEX "Job_status_workspaceId_provider_sequence_idx";

-- AlterTable
ALTER TABLE "JobReference" ADD COLUMN     "role" TEXT;

-- AlterTable
ALTER TABLE "ProviderAccount" ADD COLUMN     "kinds" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- AlterTable
ALTER TABLE "ProviderPause" DROP CONSTRAINT "ProviderPause_pkey",
ADD COLUMN     "kind" TEXT NOT NULL DEFAULT 'picture',
ADD CONSTRAINT "ProviderPause_pkey" PRIMARY KEY ("provider", "kind");

-- CreateIndex
CREATE INDEX "Job_status_workspaceId_provider_kind_sequence_idx" ON "Job"("status", "workspaceId", "provider", "kind", "sequence");

-- An administrator's pause holds for every kind.
UPDATE "ProviderPause" SET kind = 'all' WHERE manual;

-- A repeated recovery gets its first answer again, which must have a job's new fields.
UPDATE "RecoveryAnswer" SET job = job || jsonb_build_object(
  'kind', 'picture',
  'chargedCredits', CASE WHEN job -> 'charged' = 'true' THEN job -> 'priceCredits' ELSE '0' END);

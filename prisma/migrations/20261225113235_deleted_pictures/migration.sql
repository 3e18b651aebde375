-- AlterTable
ALTER TABLE "Asset" ADD COLUMN     "collectedAt" TIMESTAMPTZ(3),
ADD COLUMN     "deletedAt" TIMESTAMPTZ(3),
ADD COLUMN     "erased" BOOLEAN NOT NULL DEFAULT false;

-- CreateIndex
CREATE INDEX "Asset_deletedAt_idx" ON "Asset"("deletedAt");

-- CreateIndex
CREATE INDEX "FlowAsset_assetId_idx" ON "FlowAsset"("assetId");

-- CreateIndex
CREATE INDEX "JobReference_assetId_idx" ON "JobReference"("assetId");

ALTER TABLE "Asset" ADD CONSTRAINT "Asset_goes_in_order"
  CHECK (("collectedAt" IS NULL OR "deletedAt" IS NOT NULL) AND (NOT "erased" OR "collectedAt" IS NOT NULL));

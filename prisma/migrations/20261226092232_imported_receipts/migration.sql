-- CreateTable
CREATE TABLE "ImportedReceipt" (
    "pictureId" TEXT NOT NULL,
    "workspaceId" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "provider" TEXT NOT NULL,
    "prompt" TEXT NOT NULL,
    "aspectRatio" TEXT NOT NULL,
    "priceCredits" INTEGER NOT NULL,

    CONSTRAINT "ImportedReceipt_pkey" PRIMARY KEY ("pictureId")
);

-- CreateTable
CREATE TABLE "ImportedReference" (
    "workspaceId" TEXT NOT NULL,
    "pictureId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "label" TEXT NOT NULL,
    "assetId" TEXT,
    "sha256" TEXT NOT NULL,

    CONSTRAINT "ImportedReference_pkey" PRIMARY KEY ("pictureId","position")
);

-- CreateIndex
CREATE UNIQUE INDEX "ImportedReceipt_workspaceId_pictureId_key" ON "ImportedReceipt"("workspaceId", "pictureId");

-- CreateIndex
CREATE INDEX "ImportedReference_assetId_idx" ON "ImportedReference"("assetId");

-- AddForeignKey
ALTER TABLE "ImportedReceipt" ADD CONSTRAINT "ImportedReceipt_workspaceId_pictureId_fkey" FOREIGN KEY ("workspaceId", "pictureId") REFERENCES "Asset"("workspaceId", "id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ImportedReference" ADD CONSTRAINT "ImportedReference_pictureId_fkey" FOREIGN KEY ("pictureId") REFERENCES "ImportedReceipt"("pictureId") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ImportedReference" ADD CONSTRAINT "ImportedReference_workspaceId_assetId_fkey" FOREIGN KEY ("workspaceId", "assetId") REFERENCES "Asset"("workspaceId", "id") ON DELETE RESTRICT ON UPDATE CASCADE;

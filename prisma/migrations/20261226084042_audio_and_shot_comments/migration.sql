-- AlterTable
ALTER TABLE "Asset" ADD COLUMN     "durationMs" INTEGER;

-- AlterTable
ALTER TABLE "ReviewLink" ADD COLUMN     "episodeId" TEXT;

-- CreateTable
CREATE TABLE "ShotComment" (
    "id" SERIAL NOT NULL,
    "reviewLinkId" TEXT NOT NULL,
    "shotId" TEXT NOT NULL,
    "shotNumber" TEXT NOT NULL,
    "frameUri" TEXT NOT NULL,
    "author" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "approves" BOOLEAN NOT NULL,
    "unread" BOOLEAN NOT NULL DEFAULT true,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "ShotComment_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "ShotComment_reviewLinkId_id_idx" ON "ShotComment"("reviewLinkId", "id");

-- CreateIndex
CREATE INDEX "ReviewLink_flowId_episodeId_idx" ON "ReviewLink"("flowId", "episodeId");

-- AddForeignKey
ALTER TABLE "ShotComment" ADD CONSTRAINT "ShotComment_reviewLinkId_fkey" FOREIGN KEY ("reviewLinkId") REFERENCES "ReviewLink"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

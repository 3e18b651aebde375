-- AlterTable
ALTER TABLE "Episode" ADD COLUMN     "overlay" JSONB NOT NULL DEFAULT '{}',
ADD COLUMN     "searchPending" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE UNLOGGED TABLE "StagedEpisode" (
    "batchId" TEXT NOT NULL,
    "episodeId" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "document" JSONB NOT NULL,
    "changes" JSONB NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "StagedEpisode_pkey" PRIMARY KEY ("batchId","episodeId")
);

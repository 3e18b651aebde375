-- AlterTable
ALTER TABLE "Flow" ADD COLUMN     "episodes" JSONB NOT NULL DEFAULT '[]';

-- AlterTable
ALTER TABLE "FlowSave" ADD COLUMN     "episodeId" TEXT;

-- CreateTable
CREATE TABLE "Episode" (
    "workspaceId" TEXT NOT NULL,
    "flowId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "document" JSONB NOT NULL,

    CONSTRAINT "Episode_pkey" PRIMARY KEY ("flowId","id")
);

-- CreateTable
CREATE TABLE "EpisodeVersion" (
    "flowId" TEXT NOT NULL,
    "episodeId" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "changes" JSONB NOT NULL,
    "userId" TEXT NOT NULL,
    "keyId" TEXT,
    "conversationId" TEXT,
    "conversationGiven" BOOLEAN NOT NULL DEFAULT false,
    "restoredVersion" INTEGER,
    "undoneVersion" INTEGER,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "EpisodeVersion_pkey" PRIMARY KEY ("flowId","episodeId","version")
);

-- AddForeignKey
ALTER TABLE "Episode" ADD CONSTRAINT "Episode_workspaceId_flowId_fkey" FOREIGN KEY ("workspaceId", "flowId") REFERENCES "Flow"("workspaceId", "id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "EpisodeVersion" ADD CONSTRAINT "EpisodeVersion_flowId_episodeId_fkey" FOREIGN KEY ("flowId", "episodeId") REFERENCES "Episode"("flowId", "id") ON DELETE RESTRICT ON UPDATE CASCADE;

CREATE TRIGGER "EpisodeVersion_append_only" BEFORE UPDATE OR DELETE OR TRUNCATE ON "EpisodeVersion"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

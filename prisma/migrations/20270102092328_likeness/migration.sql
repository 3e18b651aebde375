-- AlterTable
ALTER TABLE "Candidate" ADD COLUMN     "overrules" JSONB;

-- CreateTable
CREATE TABLE "Measurement" (
    "key" TEXT NOT NULL,
    "method" TEXT NOT NULL,
    "workspaceId" TEXT NOT NULL,
    "matches" JSONB,
    "failure" TEXT,
    "attempts" INTEGER NOT NULL DEFAULT 1,
    "retryAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Measurement_pkey" PRIMARY KEY ("key","method")
);

-- CreateTable
CREATE TABLE "MeasuredPart" (
    "workspaceId" TEXT NOT NULL,
    "flowId" TEXT NOT NULL,
    "episodeId" TEXT NOT NULL,
    "digest" TEXT NOT NULL,

    CONSTRAINT "MeasuredPart_pkey" PRIMARY KEY ("flowId","episodeId")
);

-- AddForeignKey
ALTER TABLE "Measurement" ADD CONSTRAINT "Measurement_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "MeasuredPart" ADD CONSTRAINT "MeasuredPart_workspaceId_flowId_fkey" FOREIGN KEY ("workspaceId", "flowId") REFERENCES "Flow"("workspaceId", "id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AlterTable
ALTER TABLE "Asset" ADD COLUMN     "fileName" TEXT,
ADD COLUMN     "flowId" TEXT;

-- AlterTable
ALTER TABLE "CatalogModel" ADD COLUMN     "edited" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "removed" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Job" ADD COLUMN     "cancelledByPerson" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "dismissed" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "keyId" TEXT,
ADD COLUMN     "retryOfId" TEXT,
ADD COLUMN     "userId" TEXT;

UPDATE "Job" j SET "userId" = w."userId", "keyId" = w."keyId" FROM "Work" w WHERE w.id = j."workId";
ALTER TABLE "Job" ALTER COLUMN "userId" SET NOT NULL;
UPDATE "Asset" a SET "flowId" = j."flowId" FROM "Job" j WHERE j."assetId" = a.id;

-- AlterTable
ALTER TABLE "Work" ADD COLUMN     "maxConcurrency" INTEGER;

-- CreateTable
CREATE TABLE "ProviderPause" (
    "provider" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "strikes" INTEGER NOT NULL,
    "retryAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "ProviderPause_pkey" PRIMARY KEY ("provider")
);

-- CreateTable
CREATE TABLE "BatchTask" (
    "workspaceId" TEXT NOT NULL,
    "checkpointer" TEXT NOT NULL,
    "threadId" TEXT NOT NULL,
    "taskId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "jobId" TEXT NOT NULL,

    CONSTRAINT "BatchTask_pkey" PRIMARY KEY ("workspaceId","checkpointer","threadId","taskId")
);

-- CreateTable
CREATE TABLE "RecoveryAnswer" (
    "workspaceId" TEXT NOT NULL,
    "requestKey" TEXT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "job" JSONB NOT NULL,

    CONSTRAINT "RecoveryAnswer_pkey" PRIMARY KEY ("workspaceId","requestKey")
);

-- CreateIndex
CREATE UNIQUE INDEX "BatchTask_workspaceId_jobId_key" ON "BatchTask"("workspaceId", "jobId");

-- CreateIndex
CREATE INDEX "Asset_workspaceId_sha256_idx" ON "Asset"("workspaceId", "sha256");

-- CreateIndex
CREATE UNIQUE INDEX "Job_retryOfId_key" ON "Job"("retryOfId");

-- CreateIndex
CREATE INDEX "Job_workspaceId_createdAt_id_idx" ON "Job"("workspaceId", "createdAt", "id");

-- AddForeignKey
ALTER TABLE "Job" ADD CONSTRAINT "Job_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Job" ADD CONSTRAINT "Job_keyId_fkey" FOREIGN KEY ("keyId") REFERENCES "ApiKey"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Job" ADD CONSTRAINT "Job_retryOfId_fkey" FOREIGN KEY ("retryOfId") REFERENCES "Job"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BatchTask" ADD CONSTRAINT "BatchTask_workspaceId_jobId_fkey" FOREIGN KEY ("workspaceId", "jobId") REFERENCES "Job"("workspaceId", "id") ON DELETE RESTRICT ON UPDATE CASCADE;

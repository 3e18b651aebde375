-- CreateEnum
CREATE TYPE "Commenter" AS ENUM ('member', 'agent', 'client');

-- DropIndex
DROP INDEX "Candidate_workspaceId_assetId_key";

-- AlterTable
ALTER TABLE "Candidate" DROP CONSTRAINT "Candidate_pkey",
DROP COLUMN "inputsDigest",
ADD COLUMN     "discarded" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "inputs" JSONB,
ADD COLUMN     "starred" BOOLEAN NOT NULL DEFAULT false,
ADD CONSTRAINT "Candidate_pkey" PRIMARY KEY ("flowId", "assetId");

-- CreateTable
CREATE TABLE "CandidateComment" (
    "id" SERIAL NOT NULL,
    "workspaceId" TEXT NOT NULL,
    "flowId" TEXT NOT NULL,
    "assetId" TEXT NOT NULL,
    "author" TEXT NOT NULL,
    "by" "Commenter" NOT NULL,
    "text" TEXT NOT NULL,
    "approves" BOOLEAN NOT NULL DEFAULT false,
    "sha256" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "CandidateComment_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Plan" (
    "id" TEXT NOT NULL,
    "workspaceId" TEXT NOT NULL,
    "flowId" TEXT NOT NULL,
    "options" JSONB NOT NULL,
    "digest" TEXT NOT NULL,
    "ran" BOOLEAN NOT NULL DEFAULT false,
    "shownAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Plan_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "CandidateComment_flowId_assetId_idx" ON "CandidateComment"("flowId", "assetId");

-- CreateIndex
CREATE INDEX "Plan_flowId_digest_idx" ON "Plan"("flowId", "digest");

-- CreateIndex
CREATE INDEX "Candidate_workspaceId_assetId_idx" ON "Candidate"("workspaceId", "assetId");

-- AddForeignKey
ALTER TABLE "CandidateComment" ADD CONSTRAINT "CandidateComment_flowId_assetId_fkey" FOREIGN KEY ("flowId", "assetId") REFERENCES "Candidate"("flowId", "assetId") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Plan" ADD CONSTRAINT "Plan_workspaceId_flowId_fkey" FOREIGN KEY ("workspaceId", "flowId") REFERENCES "Flow"("workspaceId", "id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- CreateEnum
CREATE TYPE "ExportLane" AS ENUM ('file', 'video');

-- A value that is added to an enum cannot be used in the same transaction, so the type is replaced.
ALTER TYPE "ExportStatus" RENAME TO "ExportStatus_old";
CREATE TYPE "ExportStatus" AS ENUM ('preparing', 'waiting', 'running', 'ready', 'failed', 'cancelled');
ALTER TABLE "Export" ALTER COLUMN "status" DROP DEFAULT;
ALTER TABLE "Export" ALTER COLUMN "status" TYPE "ExportStatus" USING "status"::text::"ExportStatus";
DROP TYPE "ExportStatus_old";

-- These stored no content, so no process can resume them. The first sweep fails them, and removes their parts.
UPDATE "Export" SET "status" = 'preparing', "aliveAt" = 'epoch' WHERE "status" = 'running';

-- AlterTable
ALTER TABLE "Export" ADD COLUMN     "attempt" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
ADD COLUMN     "damagedIds" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "interruptions" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "lane" "ExportLane" NOT NULL DEFAULT 'file',
ADD COLUMN     "neededBytes" BIGINT NOT NULL DEFAULT 0,
ADD COLUMN     "requesterIds" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "startedAt" TIMESTAMPTZ(3),
ALTER COLUMN "status" SET DEFAULT 'preparing';

-- AlterTable
ALTER TABLE "Installation" ADD COLUMN     "ffmpegSeenAt" TIMESTAMPTZ(3);

-- CreateIndex
CREATE INDEX "Export_workspaceId_status_idx" ON "Export"("workspaceId", "status");

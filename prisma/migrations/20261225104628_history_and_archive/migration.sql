-- AlterTable
ALTER TABLE "Flow" ADD COLUMN     "archivedAt" TIMESTAMPTZ(3);

-- AlterTable
ALTER TABLE "FlowVersion" ADD COLUMN     "conversationGiven" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "restoredVersion" INTEGER,
ADD COLUMN     "undoneVersion" INTEGER;

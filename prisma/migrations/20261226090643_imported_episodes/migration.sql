-- AlterTable
ALTER TABLE "FlowSave" ADD COLUMN     "episodeIds" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- AlterTable
ALTER TABLE "Job" ADD COLUMN     "kind" TEXT NOT NULL DEFAULT 'picture';

-- AlterTable
ALTER TABLE "Work" ADD COLUMN     "answerLostAt" TIMESTAMPTZ(3);

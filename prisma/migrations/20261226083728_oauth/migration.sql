-- AlterTable
ALTER TABLE "ApiKey" ADD COLUMN     "clientId" TEXT,
ADD COLUMN     "redirectUri" TEXT,
ALTER COLUMN "hash" DROP NOT NULL;

-- CreateTable
CREATE TABLE "OAuthRecord" (
    "kind" TEXT NOT NULL,
    "idHash" TEXT NOT NULL,
    "payload" TEXT NOT NULL,
    "keyId" TEXT,
    "consumedAt" TIMESTAMPTZ(3),
    "expiresAt" TIMESTAMPTZ(3),

    CONSTRAINT "OAuthRecord_pkey" PRIMARY KEY ("kind","idHash")
);

-- CreateIndex
CREATE INDEX "OAuthRecord_keyId_idx" ON "OAuthRecord"("keyId");

-- CreateIndex
CREATE INDEX "OAuthRecord_expiresAt_idx" ON "OAuthRecord"("expiresAt");

-- CreateIndex
CREATE INDEX "Activity_keyId_id_idx" ON "Activity"("keyId", "id");

-- AddForeignKey
ALTER TABLE "OAuthRecord" ADD CONSTRAINT "OAuthRecord_keyId_fkey" FOREIGN KEY ("keyId") REFERENCES "ApiKey"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- A row is a key or a connection, and a connection never has the admin scope.
ALTER TABLE "ApiKey" ADD CONSTRAINT "ApiKey_key_or_connection" CHECK (
  CASE WHEN "clientId" IS NULL THEN "hash" IS NOT NULL
  ELSE "hash" IS NULL AND "redirectUri" IS NOT NULL AND NOT "scopes" @> '["admin"]' END);

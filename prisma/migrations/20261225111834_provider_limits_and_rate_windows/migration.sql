-- CreateTable
CREATE TABLE "ProviderLimit" (
    "provider" TEXT NOT NULL,
    "concurrency" INTEGER NOT NULL,

    CONSTRAINT "ProviderLimit_pkey" PRIMARY KEY ("provider")
);

-- CreateTable
CREATE UNLOGGED TABLE "RateWindow" (
    "keyId" TEXT NOT NULL,
    "endsAt" TIMESTAMPTZ(3) NOT NULL,
    "taken" INTEGER NOT NULL,

    CONSTRAINT "RateWindow_pkey" PRIMARY KEY ("keyId")
);

ALTER TABLE "ProviderLimit" ADD CONSTRAINT "ProviderLimit_positive" CHECK (concurrency > 0);

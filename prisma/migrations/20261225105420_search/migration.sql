-- AlterTable
ALTER TABLE "CandidateComment" ADD COLUMN "textKey" TEXT;
UPDATE "CandidateComment" SET "textKey" = lower(text);
ALTER TABLE "CandidateComment" ALTER COLUMN "textKey" SET NOT NULL;

-- CreateTable
CREATE TABLE "SearchEntry" (
    "workspaceId" TEXT NOT NULL,
    "flowId" TEXT NOT NULL,
    "entryId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "ownerId" TEXT,
    "aliases" TEXT NOT NULL,
    "description" TEXT NOT NULL,
    "pictureUri" TEXT NOT NULL,
    "nameKey" TEXT NOT NULL,
    "aliasKey" TEXT NOT NULL,
    "textKey" TEXT NOT NULL,

    CONSTRAINT "SearchEntry_pkey" PRIMARY KEY ("flowId","entryId")
);

-- CreateIndex
CREATE INDEX "SearchEntry_workspaceId_idx" ON "SearchEntry"("workspaceId");

-- AddForeignKey
ALTER TABLE "SearchEntry" ADD CONSTRAINT "SearchEntry_workspaceId_flowId_fkey" FOREIGN KEY ("workspaceId", "flowId") REFERENCES "Flow"("workspaceId", "id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- What exists already. SQL's lower() is close to searchKey, and an entry's next edit rewrites its row.
WITH entries AS (
  SELECT flow."workspaceId", flow.id AS "flowId", kind, entry
  FROM "Flow" flow, unnest(ARRAY['character', 'location', 'prop']) kind,
    jsonb_array_elements(flow.document -> (kind || 's')) entry
), findables AS (
  SELECT "workspaceId", id AS "flowId", '' AS "entryId", 'series' AS kind, name, NULL AS "ownerId",
    '' AS aliases, concat_ws(' ', document ->> 'visualStyle', document ->> 'spacesuitDesign') AS description,
    coalesce(document ->> 'styleImageUri', '') AS "pictureUri"
  FROM "Flow"
  UNION ALL
  SELECT "workspaceId", "flowId", entry ->> 'id', kind, entry ->> 'name', NULL,
    array_to_string(ARRAY(SELECT jsonb_array_elements_text(entry -> 'aliases')), ', '),
    entry ->> 'visualDescription', entry ->> 'referenceImageUri'
  FROM entries
  UNION ALL
  SELECT "workspaceId", "flowId", outfit ->> 'id', 'outfit', outfit ->> 'name', entry ->> 'id',
    '', outfit ->> 'description', outfit ->> 'referenceImageUri'
  FROM entries, jsonb_array_elements(entry -> 'outfits') outfit
)
INSERT INTO "SearchEntry"
SELECT *, lower(name), lower(aliases), lower(concat_ws(' ', name, aliases, description)) FROM findables;

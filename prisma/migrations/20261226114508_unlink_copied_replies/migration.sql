-- A copy of a series took its clients' replies with their link, which then showed each twice.
UPDATE "CandidateComment" AS copy SET "reviewLinkId" = NULL, unread = false
FROM "ReviewLink" AS link
WHERE link.id = copy."reviewLinkId" AND link."flowId" <> copy."flowId";

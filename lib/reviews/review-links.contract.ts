import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import {
  idSchema,
  nameSchema,
  pageInput,
  pageOutput,
  timeSchema,
} from '@/lib/platform/fields.contract';
import { MAX_LIST_ENTRIES } from '@/lib/rules/limits';

const linkSchema = z.object({
  linkId: z.string(),
  title: z.string(),
  status: z.enum(['open', 'expired', 'revoked']),
  paused: z
    .boolean()
    .optional()
    .describe('An open link does not work while its series is archived or its episode deleted.'),
  episodeId: z.string().optional().describe('Set if it shows an episode, and no shortlist.'),
  pictureCount: z.int(),
  replyCount: z.int(),
  createdAt: timeSchema,
  expiresAt: timeSchema,
});
export type ReviewLinkSummary = z.infer<typeof linkSchema>;

export const createReviewLinkContract = defineContract({
  name: 'create_review_link',
  title: 'Make a review link',
  description:
    'Makes a link on which a client with no account sees the candidates that are starred now, or watches one episode, and comments and approves. The address is shown once.',
  scope: 'write',
  personOnly: true,
  input: z.strictObject({
    flowId: idSchema,
    title: nameSchema.describe('The client sees it.'),
    subjectIds: z
      .array(idSchema)
      .min(1)
      .max(MAX_LIST_ENTRIES)
      .optional()
      .describe('Of characters, locations and props, or "style". Default: all.'),
    episodeId: idSchema
      .optional()
      .describe('Instead, this episode as it is whenever the link is opened.'),
    days: z.int().min(1).max(90).default(14).describe('Until it expires.'),
  }),
  output: linkSchema.extend({ reviewUrl: z.string() }),
});

export const listReviewLinksContract = defineContract({
  name: 'list_review_links',
  title: 'List review links',
  description: "A series' review links, newest first, without their addresses.",
  scope: 'read',
  input: z.strictObject({ flowId: idSchema, ...pageInput }),
  output: z.object({ links: z.array(linkSchema), ...pageOutput }),
});

export const revokeReviewLinkContract = defineContract({
  name: 'revoke_review_link',
  title: 'Revoke a review link',
  description: 'Ends a link and its pictures at once. The replies stay.',
  scope: 'write',
  personOnly: true,
  input: z.strictObject({ linkId: idSchema }),
  output: z.object({ linkId: z.string() }),
});

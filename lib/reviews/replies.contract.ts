import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { idSchema, pageInput, pageOutput, timeSchema } from '@/lib/platform/fields.contract';

const replySchema = z.object({
  sequence: z.int(),
  author: z.string().describe('The name that the client gave.'),
  text: z.string(),
  approves: z.boolean(),
  sha256: z.string(),
  createdAt: timeSchema,
  unread: z.boolean().describe('The caller made the link, and has not seen this.'),
  linkTitle: z.string(),
  picture: z.object({ uri: z.string(), title: z.string(), number: z.int() }),
});
export type ReviewReply = z.infer<typeof replySchema>;

export const listReviewRepliesContract = defineContract({
  name: 'list_review_replies',
  title: "List clients' replies",
  description: "The comments and approvals given through a series' review links, newest first.",
  scope: 'read',
  input: z.strictObject({ flowId: idSchema, ...pageInput }),
  output: z.object({ replies: z.array(replySchema), ...pageOutput }),
});

export const listUnreadRepliesContract = defineContract({
  name: 'list_unread_replies',
  title: 'Count unread replies',
  description:
    "The series in which the caller's review links have replies that they have not seen.",
  scope: 'read',
  personOnly: true,
  input: z.strictObject({}),
  output: z.object({
    series: z.array(z.object({ flowId: z.string(), name: z.string(), count: z.int() })),
  }),
});

export const markRepliesReadContract = defineContract({
  name: 'mark_replies_read',
  title: 'Mark replies as read',
  description: "Marks the replies to the caller's own review links as seen.",
  scope: 'read',
  personOnly: true,
  input: z.strictObject({
    flowId: idSchema,
    upTo: z.int32().min(0).describe('The sequence of the newest one seen.'),
  }),
  output: z.object({ count: z.int() }),
});

import { z } from 'zod';
import { nameSchema, textUpTo } from '@/lib/platform/fields.contract';
import { MAX_COMMENT_LENGTH } from '@/lib/platform/limits';

export const feedbackSchema = z
  .strictObject({
    position: z.int().min(0),
    name: nameSchema,
    text: textUpTo(MAX_COMMENT_LENGTH).trim().default(''),
    approves: z.boolean().default(false),
  })
  .refine(({ text, approves }) => text || approves, { path: ['text'], error: 'must not be blank' });
export type Feedback = z.infer<typeof feedbackSchema>;

export interface Reply {
  author: string;
  text: string;
  approves: boolean;
  createdAt: string;
}

export interface ReviewPicture {
  position: number;
  title: string;
  number: number;
  /** Its width over its height. */
  ratio: number;
  /** Only those given through this link. */
  replies: Reply[];
}

/** All that a client ever sees. It holds no id. */
export interface ClientReview {
  series: string;
  title: string;
  expiresAt: string;
  pictures: ReviewPicture[];
}

import { z } from 'zod';
import { imageSchema, subjectSchema } from '@/lib/assets/image.contract';
import { timeSchema } from '@/lib/platform/fields.contract';

export const OPEN_STATUSES = ['queued', 'submitting', 'submitted', 'ambiguous', 'fetched'] as const;
export const jobStatusSchema = z.enum([...OPEN_STATUSES, 'succeeded', 'failed', 'cancelled']);
export type JobStatus = z.infer<typeof jobStatusSchema>;
export type OpenStatus = (typeof OPEN_STATUSES)[number];

export function isOpen(status: JobStatus): status is OpenStatus {
  return OPEN_STATUSES.some((open) => open === status);
}

export const jobErrorSchema = z.object({ code: z.string(), message: z.string() });
export type JobError = z.infer<typeof jobErrorSchema>;

export const jobSchema = z.object({
  jobId: z.string(),
  workId: z.string(),
  requestId: z.string(),
  status: jobStatusSchema,
  version: z.int(),
  model: z.string(),
  priceCredits: z.int(),
  charged: z.boolean().describe('Whether this job has been paid for. That happens once at most.'),
  replayed: z.boolean().describe('This call found the job already there, and bought nothing.'),
  references: z
    .array(z.object({ label: z.string(), uri: z.string(), sha256: z.string() }))
    .describe('The receipt of the pictures that go to the model.'),
  subject: subjectSchema.optional(),
  image: imageSchema.optional(),
  error: jobErrorSchema.optional(),
  createdAt: timeSchema,
  expectedMs: z.int().describe('Roughly how long this model takes.'),
  pollAfterMs: z.int().optional(),
  next: z.string().describe('What to do now.'),
});
export type Job = z.infer<typeof jobSchema>;

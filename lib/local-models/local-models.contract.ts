import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { DEFAULT_WAIT_SECONDS, waitSecondsSchema } from '@/lib/platform/fields.contract';

const nameSchema = z.enum(['likeness', 'voices']);
export type LocalModelName = z.infer<typeof nameSchema>;

const localModelSchema = z.object({
  name: nameSchema,
  title: z.string(),
  status: z.enum(['absent', 'downloading', 'ready', 'failed']),
  bytes: z.int().describe('The size of its download.'),
  receivedBytes: z.int().optional().describe('While it downloads.'),
  licence: z.string(),
  sourceUrl: z.string().describe('Its page on the hub.'),
  files: z.array(z.object({ name: z.string(), sha256: z.string() })),
  folder: z.string().optional().describe('For an administrator: where its files belong.'),
  failure: z.string().optional().describe('For an administrator: what went wrong.'),
});
export type LocalModelStatus = z.infer<typeof localModelSchema>;

export const listLocalModelsContract = defineContract({
  name: 'list_local_models',
  title: 'List local models',
  description:
    'Lists the models that can run inside the studio, with the size, the licence and the status of each.',
  scope: 'read',
  input: z.strictObject({}),
  output: z.object({ models: z.array(localModelSchema) }),
});

export const installLocalModelContract = defineContract({
  name: 'install_local_model',
  title: 'Install a local model',
  description:
    'Downloads a model from its hub and checks it against a pinned checksum. Safe to repeat: a model that is ready or on its way is not downloaded again, and a damaged one is. The download goes on when the wait ends.',
  scope: 'admin',
  input: z.strictObject({
    name: nameSchema,
    waitSeconds: waitSecondsSchema.default(DEFAULT_WAIT_SECONDS),
  }),
  output: localModelSchema.extend({ status: z.enum(['downloading', 'ready', 'failed']) }),
});

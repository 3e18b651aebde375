import { z } from 'zod';
import { defineContract, READ_ONLY } from '@/lib/platform/define-operation';
import { DEFAULT_WAIT_SECONDS, idSchema, waitSecondsSchema } from '@/lib/platform/fields.contract';

const formatSchema = z.enum(['bible_pdf', 'options_pdf', 'images_zip']);
export type ExportFormat = z.infer<typeof formatSchema>;

export const exportFileContract = defineContract({
  name: 'export_file',
  title: 'Export a file',
  description:
    'Makes a file of a series, free. bible_pdf: every character, location and prop with its description and kept pictures. options_pdf: the numbered starred candidates, or with no star all that are not discarded. images_zip: the original pictures, named. Give your user the downloadUrl, which needs no key and lasts 15 minutes, and tell them any warnings. If it is absent the file is not ready: call again with only the exportId, which also renews a link.',
  scope: 'read',
  mcp: READ_ONLY,
  input: z.strictObject({
    flowId: idSchema.optional().describe('From list_flows.'),
    format: formatSchema.optional(),
    exportId: idSchema.optional().describe('From an earlier call, in place of flowId and format.'),
    waitSeconds: waitSecondsSchema
      .default(DEFAULT_WAIT_SECONDS)
      .describe('How long to wait for the file.'),
  }),
  output: z.object({
    exportId: z.string(),
    fileName: z.string(),
    downloadUrl: z.string().optional(),
    progress: z.int().describe('The percentage that is done.'),
    warnings: z.array(z.string()).describe('Damaged pictures, and letters that no font has.'),
    next: z.string(),
  }),
});

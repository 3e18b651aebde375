import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { idSchema } from '@/lib/platform/fields.contract';
import { exportStatusSchema } from './export-file.contract';

const exportSchema = z.object({
  exportId: z.string(),
  flowId: z.string(),
  fileName: z.string(),
  status: exportStatusSchema,
  progress: z.int().describe('The percentage that is done.'),
});
export type ExportSummary = z.infer<typeof exportSchema>;

export const listExportsContract = defineContract({
  name: 'list_exports',
  title: 'List exports',
  description:
    "The exports that you asked for and have neither got a link to nor cancelled, newest first. An owner also sees everyone else's that are waiting or running. export_file with an exportId gives the link, or why it failed.",
  scope: 'read',
  input: z.strictObject({}),
  output: z.object({
    exports: z.array(exportSchema.extend({ isMine: z.boolean().describe('You asked for it.') })),
  }),
});

export const cancelExportContract = defineContract({
  name: 'cancel_export',
  title: 'Cancel an export',
  description:
    "Stops an export that you asked for, and takes it off your list_exports. It goes on if someone else asked for the same file, and one that has ended stays as it is. An owner can stop anyone's.",
  scope: 'read',
  input: z.strictObject({ exportId: idSchema.describe('From export_file or list_exports.') }),
  output: exportSchema,
});

import { z } from 'zod';
import { imageSchema, subjectSchema } from '@/lib/assets/image.contract';
import { defineContract } from '@/lib/platform/define-operation';
import { idSchema, textUpTo } from '@/lib/platform/fields.contract';

export const uploadImageContract = defineContract({
  name: 'upload_image',
  title: 'Upload a picture',
  description:
    'Stores a PNG, JPEG or WebP of up to 25 MB, turned upright, and returns its uri for use as a reference or for edit_image. Free. With a subject it also becomes a candidate; it is not kept until save_flow. The same file again returns the same picture.',
  scope: 'write',
  mcp: { readOnly: false, destructive: false, idempotent: true, openWorld: false },
  input: z.strictObject({
    fileName: textUpTo(255)
      .min(1, 'must not be empty')
      .describe('Only a label: the type is read from the bytes.'),
    contentBase64: z.string().describe('The file, as base64 or a data: URL.'),
    seriesId: idSchema.optional().describe('From list_flows. Needed with a subject.'),
    subject: subjectSchema
      .optional()
      .describe('The character that it shows, by id or name, and the outfit.'),
  }),
  output: imageSchema,
});

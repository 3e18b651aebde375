import { z } from 'zod';
import { idSchema, textUpTo, whenEmpty } from '@/lib/platform/fields.contract';

/** The arguments by which an operation is given a file. */
export const givenFileInput = {
  fileName: textUpTo(255).min(1, 'must not be empty').describe('Only a label.'),
  contentBase64: whenEmpty('refused', z.string())
    .optional()
    .describe('The file, as base64 or a data: URL.'),
  uploadId: idSchema
    .optional()
    .describe('For a big file: from a POST of its bytes to /api/v1/uploads.'),
};

import { z } from 'zod';
import { nameSchema, textUpTo } from '@/lib/platform/fields.contract';

export const providerSchema = z.enum(['sketch', 'openai', 'gemini', 'fal', 'comfyui']);
export type ProviderName = z.infer<typeof providerSchema>;

const inputRatesSchema = z.object({
  creditsPerReference: z.number().min(0).max(10_000).describe('A mask counts as one.'),
  creditsPer1000Tokens: z
    .number()
    .min(0)
    .max(10_000)
    .describe('A token is 3 ASCII characters, or 1 other.'),
  includedTokens: z.int().min(0).max(1_000_000),
});

/** One entry of the catalog. A job keeps a copy, so a later edit never changes what was bought. */
export const modelSchema = z.object({
  id: z.string().regex(/^[\w.:/-]{1,100}$/, 'must be 1 to 100 letters, digits or . : / - _'),
  label: nameSchema,
  description: textUpTo(500),
  provider: providerSchema,
  providerModel: nameSchema.describe("The provider's own name for it."),
  mode: z.enum(['sync', 'async']),
  priceCredits: z.int().min(1).max(1_000_000).describe('For a short prompt with no reference.'),
  inputRates: inputRatesSchema
    .optional()
    .describe('What references and a longer prompt add to that. The sum is rounded up.'),
  maxReferences: z.int().min(0).max(100),
  takesMask: z.boolean().default(false).describe('Whether an edit can be confined by a mask.'),
  sizes: z
    .record(z.string().regex(/^\d{1,2}:\d{1,2}$/), z.string().regex(/^[1-9]\d{1,3}x[1-9]\d{1,3}$/))
    .describe('The size in pixels for each aspect ratio that it draws, as in "1:1": "1024x1024".'),
  quality: textUpTo(50).optional(),
  estimatedCostUsd: z
    .number()
    .min(0)
    .max(1_000)
    .describe('For one picture without its input, where no usage is reported. 0: nobody bills it.'),
  usdPerMillionTokens: z
    .object({ textIn: z.number().min(0), imageIn: z.number().min(0), imageOut: z.number().min(0) })
    .optional(),
  expectedSeconds: z.number().positive().max(86_400),
  timeoutSeconds: z.number().positive().max(540).describe('For the paid request itself.'),
  deadlineMinutes: z
    .int()
    .min(1)
    .max(1440)
    .optional()
    .describe('How long the provider may keep an accepted job. Default: 30.'),
  asOf: z.iso.date().describe('When the id and the price were last checked.'),
});
export type Model = z.infer<typeof modelSchema>;

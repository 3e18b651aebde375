import { z } from 'zod';
import { imageUriSchema } from '@/lib/assets/image.contract';
import { defineContract } from '@/lib/platform/define-operation';
import { idSchema, nameSchema } from '@/lib/platform/fields.contract';
import { MAX_LIST_ENTRIES } from '@/lib/rules/limits';
import { candidateSchema, likenessSchema } from '../candidate.contract';

export const measureLikenessContract = defineContract({
  name: 'measure_likeness',
  title: 'Measure likeness',
  description:
    "Compares a picture with a character's kept picture, inside the studio. Free, and changes nothing. It needs the likeness model, which an administrator installs with install_local_model. For a candidate that shows this character, the answer is that of list_candidates.",
  scope: 'read',
  input: z.strictObject({
    seriesId: idSchema.describe('From list_flows.'),
    uri: imageUriSchema.describe('Any picture of the workspace.'),
    name: nameSchema.describe('A character with a kept picture.'),
    outfit: nameSchema
      .optional()
      .describe('Default: what the character wears in that candidate, or else everyday.'),
  }),
  output: likenessSchema,
});

export const overruleLikenessContract = defineContract({
  name: 'overrule_likeness',
  title: 'Overrule likeness verdicts',
  description:
    "Puts a person's verdict in place of the measured one, for all of these or none. It holds while the same reference is kept. Free, and safe to repeat.",
  scope: 'write',
  personOnly: true,
  input: z.strictObject({
    seriesId: idSchema.describe('From list_flows.'),
    verdicts: z
      .array(
        z.strictObject({
          uri: imageUriSchema.describe('An image.uri from list_candidates.'),
          name: nameSchema.describe("A name or a characterId from that candidate's likeness."),
          verdict: z
            .enum(['on_model', 'drifted', 'measured'])
            .describe('`measured` takes an overruling back.'),
        }),
      )
      .min(1)
      .max(MAX_LIST_ENTRIES),
  }),
  output: z.object({ candidates: z.array(candidateSchema) }),
});

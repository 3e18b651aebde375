import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { nameSchema } from '@/lib/platform/fields.contract';

const foundSchema = z.object({
  kind: z.enum([
    'series',
    'character',
    'outfit',
    'location',
    'prop',
    'episode',
    'shot',
    'comment',
    'job',
  ]),
  id: z.string(),
  name: z.string().describe('For a comment, the option that it is about.'),
  excerpt: z.string().describe('The text around the match.'),
  pictureUri: z.string().optional(),
  flowId: z.string().optional(),
  seriesName: z.string().optional(),
  archived: z.boolean(),
  ownerId: z
    .string()
    .optional()
    .describe("What an outfit or a comment belongs to, or a shot's episode."),
  ownerName: z.string().optional(),
  variant: z
    .string()
    .optional()
    .describe("Which of the entry's looks a comment is about. For a shot, its episode."),
});
export type Found = z.infer<typeof foundSchema>;

export const searchContract = defineContract({
  name: 'search',
  title: 'Search the workspace',
  description:
    'Finds series, characters, outfits, locations and props by name, alias or description, episodes by title, shots and comments by their text, and jobs by the start of their id. Every word must occur, in any case. Names come first, and archived series last. Free.',
  scope: 'read',
  input: z.strictObject({ query: nameSchema }),
  output: z.object({ results: z.array(foundSchema).describe('The best of each kind.') }),
});

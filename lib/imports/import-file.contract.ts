import { z } from 'zod';
import { givenFileInput } from '@/lib/assets/given-file.contract';
import { defineContract } from '@/lib/platform/define-operation';
import { idSchema, nameSchema, requestIdSchema } from '@/lib/platform/fields.contract';

export const COLUMN_FIELDS = ['name', 'description', 'aliases', 'type', 'skip'] as const;
const columnFieldSchema = z.enum(COLUMN_FIELDS);
export type ColumnField = z.infer<typeof columnFieldSchema>;

const columnSchema = z.object({ column: z.string(), sample: z.string(), field: columnFieldSchema });
export type ImportedColumn = z.infer<typeof columnSchema>;

const entrySchema = z.object({
  name: z.string(),
  aliases: z.array(z.string()),
  visualDescription: z.string(),
  change: z.enum(['added', 'updated', 'unchanged', 'locked']),
});
export type ImportedEntry = z.infer<typeof entrySchema>;

export const importFileContract = defineContract({
  name: 'import_file',
  title: 'Import a file',
  description:
    "Reads a cast list (CSV, TSV, XLSX) or a character card (PNG or JSON, V1 to V3) of up to 20 MB into a series, as one version. Free. Entries are matched by name, so nobody is added twice. A description in the file replaces the series'; a blank does not. A card's picture becomes a source picture and a candidate. Try dryRun first, and read warnings: they name what was guessed or left out.",
  scope: 'write',
  mcp: { readOnly: false, destructive: true, idempotent: false, openWorld: false },
  unsupported: { episodeId: 'screenplays cannot be imported yet' },
  input: z.strictObject({
    ...givenFileInput,
    text: z.string().optional().describe('Or the text of the file.'),
    flowId: idSchema.optional().describe('From list_flows. Leave it out to create a series.'),
    name: nameSchema.optional().describe("A new series' name. Default: the file's."),
    mapping: z
      .record(z.string(), columnFieldSchema)
      .optional()
      .describe('Corrects how columns are read, by header or letter: { "Role": "name" }.'),
    hasHeader: z.boolean().optional().describe('For a list whose headers are not recognised.'),
    dryRun: z.boolean().default(false).describe('Reports, and saves nothing.'),
    requestId: requestIdSchema.optional().describe('The same id again saves nothing twice.'),
  }),
  output: z.object({
    kind: z.enum(['cast_list', 'character_card']),
    sceneCount: z.int(),
    characters: z.array(entrySchema).describe('Those in the file, once each and in order.'),
    locations: z.array(entrySchema),
    props: z.array(entrySchema),
    columns: z.array(columnSchema).describe('How a list was read.'),
    hasHeader: z.boolean().optional().describe('Present when the headers were not recognised.'),
    warnings: z.array(z.string()),
    flowId: z.string().optional(),
    name: z.string().describe("The series'."),
    version: z.int().optional(),
  }),
});

export type ImportInput = z.output<typeof importFileContract.input>;
export type ImportResult = z.output<typeof importFileContract.output>;

import { z } from 'zod';
import { limitFields } from '@/lib/credits/budget.contract';
import { defineContract } from '@/lib/platform/define-operation';
import { idSchema } from '@/lib/platform/fields.contract';

/** A connection never has the admin scope. */
export const CONNECTION_SCOPES = ['read', 'write', 'generate'] as const;
export type ConnectionScope = (typeof CONNECTION_SCOPES)[number];

/** What the consent page shows. */
export interface ConnectionRequest {
  requestId: string;
  /** The client's own claim. */
  clientName: string;
  /** The host that serves the client's metadata document, if it has one. */
  publisher?: string;
  redirectUri: string;
  workspaces: {
    workspaceId: string;
    name: string;
    /** Those that the client asks for and the person has there. */
    scopes: ConnectionScope[];
    series: { flowId: string; name: string }[];
  }[];
}

/** Not in the registry: only the consent page can call it, in the browser that the client opened. */
export const answerConnectionContract = defineContract({
  name: 'answer_connection',
  title: 'Answer an OAuth client',
  description: 'Allows or refuses the connection that an OAuth client asks for.',
  scope: 'read',
  personOnly: true,
  input: z.strictObject({
    allow: z
      .strictObject({
        workspaceId: idSchema,
        scopes: z.array(z.enum(CONNECTION_SCOPES)).min(1, 'must name at least one scope').max(20),
        seriesId: idSchema.optional(),
        budget: z.strictObject(limitFields).optional(),
      })
      .optional()
      .describe('Left out, the client is refused.'),
  }),
  output: z.object({ continueAt: z.string() }),
});
export type Answer = z.input<typeof answerConnectionContract.input>;

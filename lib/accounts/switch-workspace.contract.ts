import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { idSchema } from '@/lib/platform/fields.contract';

export const switchWorkspaceContract = defineContract({
  name: 'switch_workspace',
  title: 'Open another workspace',
  description: "Moves the browser's session to another of the person's workspaces.",
  scope: 'read',
  personOnly: true,
  input: z.strictObject({ workspaceId: idSchema }),
  output: z.object({ workspaceId: z.string() }),
});

import { z } from 'zod';
import { defineContract, READ_ONLY } from '@/lib/platform/define-operation';
import { idSchema } from '@/lib/platform/fields.contract';
import { episodeSchema } from './episode.contract';

export const getEpisodeContract = defineContract({
  name: 'get_episode',
  title: 'Read an episode',
  description:
    "Reads a storyboard: its scenes and shots, whether each frame is missing, current or outdated, continuity notes and clients' comments. Free. Read a long one a scene at a time: sceneId '1' gives the first, with an outline of all. Pass its version to save_episode as baseVersion.",
  scope: 'read',
  mcp: READ_ONLY,
  input: z.strictObject({
    seriesId: idSchema.describe('From list_flows.'),
    episodeId: idSchema.optional().describe("From get_flow's episodes. Default: the first."),
    sceneId: idSchema.optional().describe('Only this scene: its id, or its number from 1.'),
    version: z.int32().min(1).optional().describe('An earlier version. Default: the newest.'),
  }),
  output: episodeSchema,
});

import type { Request } from '@/lib/client/edits/edit';
import type { EpisodePatch, QueuedStep } from '@/lib/client/edits/editor';
import { useEdits, type Options } from '@/lib/client/edits/use-edits';

type ListOptions = Omit<Options, 'back'> & { back?: EpisodePatch };

/** Changes an episode's own fields from a list, where the tab may have only its summary. */
export function useListEdit(): (
  episodeId: string,
  patch: EpisodePatch,
  options: ListOptions,
) => QueuedStep {
  const edits = useEdits();
  const { flowId } = edits.history;
  return (episodeId, patch, { back, ...options }) => {
    const save = (fields: EpisodePatch): Request => ({
      operation: 'save_episode',
      input: { ...fields, seriesId: flowId, episodeId },
    });
    return edits.send({ flowId, episodeId }, save(patch), { ...options, back: back && save(back) });
  };
}

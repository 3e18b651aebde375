import { useCallback, useState, type ReactNode } from 'react';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { useEdits } from '@/lib/client/edits/use-edits';
import type { EpisodeIds } from '@/lib/client/episodes/cache-episode';
import { joinScenes, lostByJoin } from '@/lib/client/episodes/scene-edits';
import { isolate } from '@/lib/client/format';
import { useSession } from '@/lib/client/session';
import type { Episode } from '@/lib/series/episodes/episode.contract';

interface Question {
  title: string;
  consequence: string;
  join: () => void;
}

/** Joins a scene with the next one. Where the two differ in their setting, `dialog` asks first. */
export function useJoinScenes({ seriesId, episodeId }: EpisodeIds): {
  askToJoin: (sceneId: string) => void;
  dialog: ReactNode;
} {
  const { editor } = useSession();
  const edits = useEdits();
  const [question, setQuestion] = useState<Question>();

  const askToJoin = useCallback(
    (sceneId: string) => {
      const episode = editor.shown({ flowId: seriesId, episodeId }) as Episode;
      const index = episode.scenes.findIndex(({ id }) => id === sceneId);
      const [first, second] = [episode.scenes[index], episode.scenes[index + 1]];
      if (!first || !second) return;
      const which = `scenes ${index + 1} and ${index + 2}`;
      const join = (): void =>
        void edits.changeEpisode(episode, joinScenes(first.id, second.id), {
          says: `Joined ${which}`,
        });
      const changes = lostByJoin(first, second).map(
        ({ field, from, to }) => `the ${field} “${isolate(from)}” becomes “${isolate(to)}”`,
      );
      if (first.flipped !== second.flipped) changes.push('left and right change places');
      if (changes.length === 0) return join();
      const hasFrames = second.shots.some(({ frameUri }) => frameUri);
      const consequence = `For the shots of scene ${index + 2}, ${new Intl.ListFormat('en-GB').format(changes)}.${hasFrames ? ' Kept frames stay, and may be marked as outdated.' : ''}`;
      setQuestion({ title: `Join ${which}?`, consequence, join });
    },
    [editor, edits, seriesId, episodeId],
  );

  const close = (): void => setQuestion(undefined);
  const dialog = question && (
    <ConfirmDialog
      title={question.title}
      consequence={question.consequence}
      action="Join"
      variant="primary"
      onConfirm={() => {
        question.join();
        close();
      }}
      onClose={close}
    />
  );
  return { askToJoin, dialog };
}

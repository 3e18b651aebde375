import { descriptionField, KIND_WORDS } from '@/lib/client/designs';
import { typedInto } from '@/lib/client/edits/typing';
import { findShot } from '@/lib/client/episodes/find-shot';
import { useEntries, useSession } from '@/lib/client/session';
import type { AnySitting } from '@/lib/client/sittings';
import { readField, type TextField } from '@/lib/client/text-field';
import { outfitKeyOf } from '@/lib/rules/placement';
import { EVERYDAY, SPACESUIT } from '@/lib/rules/wardrobe';

/** What has to be done before this picture can be drawn. Text that is still being typed counts. */
export function useObstacle(sitting: AnySitting): string | undefined {
  const edits = useEntries(useSession().editor.queue);
  const { flowId } = sitting.flow;
  const holder = 'shot' in sitting ? sitting.episode : sitting.flow;

  function isBlank(field: TextField): boolean {
    return !(typedInto(edits, field)?.typed?.text ?? readField(holder, field))?.trim();
  }

  if ('shot' in sitting) {
    const { episode, shot } = sitting;
    const part = { flowId, episodeId: episode.episodeId, partId: shot.id };
    const location = findShot(episode, shot.id)?.scene.location;
    const isStaged = shot.cast.length + shot.props.length > 0 || location || shot.layoutUri;
    const isUnwritten =
      isBlank({ ...part, name: 'action' }) && isBlank({ ...part, name: 'prompt' });
    return isUnwritten && !isStaged ? 'Write what is seen first.' : undefined;
  }

  const { look } = sitting;
  const { design, subject } = look;
  const outfitId = outfitKeyOf(look);
  if (isBlank(descriptionField(flowId, design)))
    return `Describe the ${KIND_WORDS[design.kind].noun} first.`;
  if (outfitId === SPACESUIT) {
    if (isBlank({ flowId, name: 'spacesuitDesign' })) return 'Describe the spacesuit first.';
  } else if (outfitId !== EVERYDAY) {
    if (isBlank({ flowId, entryId: design.id, outfitId, name: 'description' }))
      return 'Describe the outfit first.';
  }
  return subject.view && !look.baseUri
    ? 'Keep a reference first: this is drawn from it.'
    : undefined;
}

import { descriptionField, KIND_WORDS } from '@/lib/client/designs';
import type { DrawTarget } from '@/lib/client/draw-target';
import { typedInto } from '@/lib/client/edits/typing';
import { findShot } from '@/lib/client/episodes/find-shot';
import { useEntries, useSession } from '@/lib/client/session';
import { readField, type TextField } from '@/lib/client/text-field';
import { titleCardOf } from '@/lib/rules/episodes/title-card';
import { outfitKeyOf } from '@/lib/rules/placement';
import { EVERYDAY, SPACESUIT } from '@/lib/rules/wardrobe';

/** What has to be done before this picture can be drawn. Text that is still being typed counts. */
export function useObstacle(target: DrawTarget): string | undefined {
  const edits = useEntries(useSession().editor.queue);
  const { flowId } = target.flow;
  const holder = 'shot' in target ? target.episode : target.flow;

  function isBlank(field: TextField): boolean {
    return !(typedInto(edits, field)?.typed?.text ?? readField(holder, field))?.trim();
  }

  if ('shot' in target) {
    const { episode, shot } = target;
    if (titleCardOf(shot) !== undefined) return 'A title card is typeset for free.';
    const part = { flowId, episodeId: episode.episodeId, partId: shot.id };
    const location = findShot(episode, shot.id)?.scene.location;
    const isStaged = shot.cast.length + shot.props.length > 0 || location || shot.layoutUri;
    const isUnwritten =
      isBlank({ ...part, name: 'action' }) && isBlank({ ...part, name: 'prompt' });
    return isUnwritten && !isStaged ? 'Write what is seen first.' : undefined;
  }

  const { look } = target;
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

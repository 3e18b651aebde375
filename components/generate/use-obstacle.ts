import { outfitKeyOf } from '@/lib/assets/placement.contract';
import { descriptionField, KIND_WORDS, type Sitting } from '@/lib/client/designs';
import { useEntries, useSession } from '@/lib/client/session';
import { fieldKey, readField, type TextField } from '@/lib/client/text-field';
import { EVERYDAY, SPACESUIT } from '@/lib/platform/names';

/** What has to be done before this picture can be drawn. Text that is still being typed counts. */
export function useObstacle({ flow, look }: Sitting): string | undefined {
  const drafts = useEntries(useSession().drafts);
  const { flowId } = flow;
  const { design, subject } = look;
  const outfitId = outfitKeyOf(look);

  function isBlank(field: TextField): boolean {
    const draft = drafts.find(
      (entry) => entry.state.is !== 'saved' && fieldKey(entry.field) === fieldKey(field),
    );
    return !(draft?.text ?? readField(flow, field))?.trim();
  }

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

import type { ReactNode } from 'react';
import { CopyBlock } from '@/components/ui/copy-block';
import { isStuck, type Draft } from '@/lib/client/drafts';
import { useEntries, useSession } from '@/lib/client/session';
import { fieldKey, ownersOf, type TextField } from '@/lib/client/text-field';
import { useOperation } from '@/lib/client/use-operation';
import { DraftTrouble } from './draft-trouble';

const FIELD_NAMES: Record<TextField['name'], string> = {
  name: 'name',
  visualStyle: 'visual style',
  spacesuitDesign: 'spacesuit design',
  visualDescription: 'description',
  description: 'description',
  heading: 'scene heading',
  lighting: 'lighting of a scene',
  action: 'action of a shot',
  dialogue: 'dialogue of a shot',
  camera: 'camera of a shot',
  prompt: 'direction of a shot',
};

/** Text that could not be saved follows the person who has left its screen. */
export function StrandedDrafts(): ReactNode {
  const { drafts, shownFields } = useSession();
  const shown = useEntries(shownFields);
  return useEntries(drafts)
    .filter((draft) => isStuck(draft) && !shown.includes(fieldKey(draft.field)))
    .map((draft) => <StrandedDraft key={fieldKey(draft.field)} draft={draft} />);
}

function StrandedDraft({ draft }: { draft: Draft }): ReactNode {
  const { flowId, episodeId, name } = draft.field;
  const { data: flow } = useOperation('get_flow', { flowId });
  const { entry, outfit } = flow ? ownersOf(flow, draft.field) : {};
  const episode = flow?.episodes.find((one) => one.episodeId === episodeId);
  const place = [flow?.name, episode?.title, entry?.name, outfit?.name].filter(Boolean).join(' › ');
  return (
    <section className="flex flex-col gap-2 border-b px-4 py-4 sm:px-6">
      <p className="font-medium">
        Not saved: your {FIELD_NAMES[name]} for <bdi>{place || 'a series'}</bdi>
      </p>
      {draft.text.trim() && <CopyBlock what="your text" text={draft.text} />}
      <DraftTrouble draft={draft} />
    </section>
  );
}

import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { countOf, isolate } from '@/lib/client/format';
import { paths } from '@/lib/client/paths';
import { useSaveFlow } from '@/lib/client/use-action';
import { useOfferUndo } from '@/lib/client/use-offer-undo';
import type { Flow } from '@/lib/flows/flow.contract';
import { looksOf, type Design } from '@/lib/generation/looks.contract';

interface RemoveDesignDialogProps {
  flow: Flow;
  design: Design;
  onClose: () => void;
}

export function RemoveDesignDialog({ flow, design, onClose }: RemoveDesignDialogProps): ReactNode {
  const router = useRouter();
  const save = useSaveFlow();
  const offerUndo = useOfferUndo();
  const { flowId } = flow;
  const counts = {
    outfit: design.outfits?.length ?? 0,
    'kept picture': looksOf(flow, design).filter(({ keptUri }) => keptUri).length,
  };
  const losses = Object.entries(counts).flatMap(([noun, count]) =>
    count ? countOf(count, noun) : [],
  );

  // The dialog goes with its entry, so what follows must not depend on its being there.
  function leave(saved: Flow): void {
    offerUndo(`Removed ${isolate(design.name)}`, saved);
    if (location.pathname.endsWith(design.id))
      router.replace(design.kind === 'character' ? paths.cast(flowId) : paths.places(flowId));
  }

  return (
    <ConfirmDialog
      title={`Remove ${isolate(design.name)}?`}
      consequence={`The series loses the ${new Intl.ListFormat('en-GB').format(['description', ...losses, 'any candidates'])}. You can undo this.`}
      action={`Remove ${design.kind}`}
      progress={save}
      onConfirm={() => save.mutateAsync({ flowId, remove: [design.id] }).then(leave, () => {})}
      onClose={onClose}
    />
  );
}

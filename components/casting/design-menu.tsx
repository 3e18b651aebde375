import { Copy, Ellipsis, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useRouter } from 'next/navigation';
import { useApproved } from '@/components/reviews/use-approved';
import { CopyToSeriesDialog } from '@/components/series/list/copy-to-series-dialog';
import { IconButton } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { Menu, MenuItem } from '@/components/ui/menu';
import { approvalWords } from '@/lib/client/client-approvals';
import { useEdits } from '@/lib/client/edits/use-edits';
import { countOf, isolate } from '@/lib/client/format';
import { paths } from '@/lib/client/paths';
import { looksOf, type Design } from '@/lib/rules/looks';
import type { Flow } from '@/lib/series/flow.contract';

interface DesignMenuProps {
  flow: Flow;
  design: Design;
  className?: string;
}

export function DesignMenu({ flow, design, className }: DesignMenuProps): ReactNode {
  const [dialog, setDialog] = useState<'copy' | 'remove'>();
  const close = (): void => setDialog(undefined);
  return (
    <>
      <Menu
        align="end"
        trigger={
          <IconButton label={`More for ${design.name}`} icon={Ellipsis} className={className} />
        }
      >
        <MenuItem onSelect={() => setDialog('copy')}>
          <Copy /> Copy to another series…
        </MenuItem>
        <MenuItem onSelect={() => setDialog('remove')}>
          <Trash2 /> Remove…
        </MenuItem>
      </Menu>
      {dialog === 'copy' && <CopyToSeriesDialog flow={flow} entryId={design.id} onClose={close} />}
      {dialog === 'remove' && <RemoveDesignDialog flow={flow} design={design} onClose={close} />}
    </>
  );
}

interface RemoveDesignDialogProps {
  flow: Flow;
  design: Design;
  onClose: () => void;
}

function RemoveDesignDialog({ flow, design, onClose }: RemoveDesignDialogProps): ReactNode {
  const router = useRouter();
  const edits = useEdits();
  const { flowId } = flow;
  const approved = useApproved(flowId, design);
  const warning = approved.length > 0 ? `${approvalWords(approved)}. ` : '';
  const counts = {
    outfit: design.outfits?.length ?? 0,
    'kept picture': looksOf(flow, design).filter(({ keptUri }) => keptUri).length,
  };
  const losses = Object.entries(counts).flatMap(([noun, count]) =>
    count ? countOf(count, noun) : [],
  );

  function remove(): void {
    edits.changeSeries({ remove: [design.id] }, { says: `Removed ${isolate(design.name)}` });
    if (location.pathname.endsWith(design.id))
      router.replace(design.kind === 'character' ? paths.cast(flowId) : paths.places(flowId));
  }

  return (
    <ConfirmDialog
      title={`Remove ${isolate(design.name)}?`}
      consequence={`${warning}The series loses the ${new Intl.ListFormat('en-GB').format(['description', ...losses, 'any candidates'])}. You can undo this.`}
      action={`Remove ${design.kind}`}
      onConfirm={remove}
      onClose={onClose}
    />
  );
}

import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Need } from '@/components/plans/use-plan';
import { Button } from '@/components/ui/button';
import { Chip } from '@/components/ui/chip';
import { Link } from '@/components/ui/link';
import { toastError } from '@/components/ui/notice';
import { keepPatch } from '@/lib/assets/placement.contract';
import { lookPath } from '@/lib/client/designs';
import { useCanEdit } from '@/lib/client/session';
import { useSaveFlow } from '@/lib/client/use-action';
import type { Flow } from '@/lib/flows/flow.contract';
import { looksOf, type Design } from '@/lib/generation/looks.contract';
import { DesignMenu } from './design-menu';
import { Portrait } from './portrait';

interface DesignCardProps {
  flow: Flow;
  design: Design;
  /** What its looks lack. */
  needs: Need[];
}

export function DesignCard({ flow, design, needs }: DesignCardProps): ReactNode {
  const canEdit = useCanEdit();
  const save = useSaveFlow();
  const { flowId } = flow;
  const { kind, name, visualDescription, referenceImageUri, locked } = design;
  const looks = looksOf(flow, design);
  const waiting = needs.find(({ candidateUri }) => candidateUri);
  const waitingLook = looks.find(
    ({ subject }) =>
      subject.outfit === waiting?.subject.outfit && subject.view === waiting?.subject.view,
  );
  // A first picture can be kept from here. Replacing one deserves a closer look.
  const offeredUri =
    !referenceImageUri && waitingLook === looks[0] ? waiting?.candidateUri : undefined;
  return (
    <li className="group relative">
      <Link
        href={lookPath(flowId, waitingLook ?? looks[0])}
        className="block h-full overflow-hidden card transition-colors group-hover:border-edge"
      >
        <Portrait kind={kind} uri={offeredUri ?? referenceImageUri} alt="" />
        <div className="p-3.5">
          <h3 className="flex h-5.5 items-center gap-1.5 pr-7 text-[15px] font-semibold">
            <bdi className="truncate">{name}</bdi>
            {locked && (
              <Lock role="img" aria-label="Locked" className="size-3.5 shrink-0 text-muted" />
            )}
          </h3>
          <p dir="auto" className="mt-1 line-clamp-2 h-10 text-[13px] leading-5 text-muted">
            {visualDescription || 'Not described yet.'}
          </p>
        </div>
        <div className="absolute top-2 left-2 flex flex-wrap gap-1">
          {needs.some(({ code }) => code === 'open_job') && <Chip>Drawing…</Chip>}
          {waiting && <Chip tone="accent">To review</Chip>}
          {needs.some(({ outdated }) => outdated) && <Chip tone="warning">Outdated</Chip>}
        </div>
      </Link>
      {canEdit && offeredUri && (
        <Button
          size="small"
          className="absolute right-2 bottom-26"
          aria-label={`Keep this picture of ${name}`}
          busy={save.isPending}
          onClick={() =>
            save.mutateAsync({ flowId, ...keepPatch(looks[0], offeredUri) }).catch(toastError)
          }
        >
          Keep
        </Button>
      )}
      {canEdit && (
        <DesignMenu
          flow={flow}
          design={design}
          className="absolute right-2 bottom-13.5 group-focus-within:opacity-100 group-hover:opacity-100 aria-expanded:opacity-100 pointer-fine:opacity-0"
        />
      )}
    </li>
  );
}

import { ChevronDown, ChevronUp } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { IconButton, LinkButton } from '@/components/ui/button';
import { LockButton } from '@/components/ui/lock-button';
import { useCommands } from '@/lib/client/commands';
import { designPatch } from '@/lib/client/designs';
import { useEdits } from '@/lib/client/edits/use-edits';
import { paths } from '@/lib/client/paths';
import { useCanEdit } from '@/lib/client/session';
import { designsOf, type Design } from '@/lib/rules/looks';
import type { Flow } from '@/lib/series/flow.contract';
import { DesignMenu } from '../design-menu';

interface DesignToolsProps {
  flow: Flow;
  design: Design;
}

export function DesignTools({ flow, design }: DesignToolsProps): ReactNode {
  const canEdit = useCanEdit();
  const edits = useEdits();
  const { locked } = design;
  const toggleLock = (): unknown => edits.changeSeries(designPatch(design, { locked: !locked }));
  return (
    <div className="flex shrink-0 items-center">
      <Stepper flow={flow} design={design} />
      <LockButton noun="design" locked={locked} canEdit={canEdit} onToggle={toggleLock} />
      {canEdit && design.kind !== 'style' && (
        <DesignMenu flow={flow} design={design} className="max-sm:hidden" />
      )}
    </div>
  );
}

function Stepper({ flow, design }: DesignToolsProps): ReactNode {
  const router = useRouter();
  const peers = designsOf(flow).filter(({ kind }) => kind === design.kind);
  const index = peers.findIndex(({ id }) => id === design.id);
  const steps = [
    { label: `Previous ${design.kind}`, key: 'p', peer: peers[index - 1], Icon: ChevronUp },
    { label: `Next ${design.kind}`, key: 'n', peer: peers[index + 1], Icon: ChevronDown },
  ];
  useCommands('Designs', () =>
    steps.map(({ label, key, peer, Icon: icon }) => ({
      ...{ label, icon, keys: [key] },
      run: peer && (() => router.push(paths.entry(flow.flowId, peer.id))),
    })),
  );
  if (peers.length < 2) return null;
  return (
    <div className="flex max-sm:hidden">
      {steps.map(({ label, peer, Icon }) =>
        peer ? (
          <LinkButton
            key={label}
            href={paths.entry(flow.flowId, peer.id)}
            variant="ghost"
            size="icon"
            aria-label={label}
            title={peer.name}
            data-repeats
          >
            <Icon />
          </LinkButton>
        ) : (
          <IconButton key={label} label={label} icon={Icon} disabled />
        ),
      )}
    </div>
  );
}

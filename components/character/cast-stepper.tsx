import { ChevronDown, ChevronUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton, LinkButton } from '@/components/ui/button';
import { paths } from '@/lib/client/paths';
import type { Character, Flow } from '@/lib/flows/flow.contract';

const STEPS = [
  { label: 'Previous character', offset: -1, Icon: ChevronUp },
  { label: 'Next character', offset: 1, Icon: ChevronDown },
];

export function CastStepper({ flow, character }: { flow: Flow; character: Character }): ReactNode {
  if (flow.characters.length < 2) return null;
  const index = flow.characters.indexOf(character);
  return (
    <div className="flex shrink-0 max-sm:hidden">
      {STEPS.map(({ label, offset, Icon }) => {
        const neighbour = flow.characters[index + offset];
        if (!neighbour) return <IconButton key={label} label={label} icon={Icon} disabled />;
        const href = paths.character(flow.flowId, neighbour.id);
        return (
          <LinkButton
            key={label}
            href={href}
            variant="ghost"
            size="icon"
            aria-label={label}
            title={neighbour.name}
          >
            <Icon />
          </LinkButton>
        );
      })}
    </div>
  );
}

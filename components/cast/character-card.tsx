import { Trash2 } from 'lucide-react';
import Link from 'next/link';
import { memo, type ReactNode } from 'react';
import { IconButton } from '@/components/ui/button';
import { paths } from '@/lib/client/paths';
import type { Character } from '@/lib/flows/flow.contract';
import { Portrait } from './portrait';

interface CharacterCardProps {
  flowId: string;
  character: Character;
  onRemove?: (character: Character) => void;
}

/** Memoised, because a cast of a thousand is rendered again for each edit by an agent. */
export const CharacterCard = memo(function CharacterCard({
  flowId,
  character,
  onRemove,
}: CharacterCardProps): ReactNode {
  const { id, name, visualDescription, referenceImageUri } = character;
  return (
    <li className="group relative">
      <Link
        href={paths.character(flowId, id)}
        prefetch={false}
        className="block h-full overflow-hidden card transition-colors [contain-intrinsic-height:auto_22rem] [content-visibility:auto] group-hover:border-edge"
      >
        <Portrait uri={referenceImageUri} alt="" />
        <div className="p-3.5">
          <h2 className="flex pr-7 text-[15px] font-semibold">
            <bdi className="truncate">{name}</bdi>
          </h2>
          <p dir="auto" className="mt-1 line-clamp-2 h-10 text-[13px] leading-5 text-muted">
            {visualDescription || 'Not described yet.'}
          </p>
        </div>
      </Link>
      {onRemove && (
        <IconButton
          label={`Remove ${name}`}
          icon={Trash2}
          className="absolute right-2 bottom-13.5 group-focus-within:opacity-100 group-hover:opacity-100 pointer-fine:opacity-0"
          onClick={() => onRemove(character)}
        />
      )}
    </li>
  );
});

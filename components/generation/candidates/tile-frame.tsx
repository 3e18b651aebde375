import clsx from 'clsx';
import { BadgeCheck, MessageSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import { Chip } from '@/components/ui/chip';
import { Picture } from '@/components/ui/picture';
import { countOf } from '@/lib/client/format';
import type { Candidate } from '@/lib/generation/candidate.contract';

interface TileFrameProps {
  candidate: Candidate;
  isKept: boolean;
  /** The label of the button that enlarges the picture. */
  label: string;
  width: 320 | 640;
  onEnlarge: () => void;
  children: ReactNode;
}

export function TileFrame({ candidate, isKept, ...props }: TileFrameProps): ReactNode {
  const { image, outdated, comments, approvedBy } = candidate;
  const commentCount = comments.filter(({ text }) => text).length;
  return (
    <li
      data-uri={image.uri}
      className={clsx(
        '@container relative scroll-my-4 overflow-hidden card outline-offset-3 outline-ink has-[>:focus-visible]:outline-2',
        isKept && 'border-accent ring-1 ring-accent',
      )}
    >
      <button
        aria-label={props.label}
        className="block w-full cursor-zoom-in outline-none"
        onClick={props.onEnlarge}
      >
        <Picture
          uri={image.uri}
          alt=""
          width={props.width}
          className="aspect-(--tile) w-full bg-well"
        />
      </button>
      <div className="pointer-events-none absolute top-2 left-2 flex gap-1">
        {outdated && (
          <Chip tone="warning">
            Outdated<span className="sr-only">: {outdated}</span>
          </Chip>
        )}
        {approvedBy && (
          <Chip tone="accent">
            <BadgeCheck /> Approved
          </Chip>
        )}
        {commentCount > 0 && (
          <Chip role="img" aria-label={countOf(commentCount, 'comment')}>
            <MessageSquare /> {commentCount}
          </Chip>
        )}
      </div>
      <div className="flex h-13 items-center pr-2.5 pl-3.5 @max-[14rem]:h-17 @max-[14rem]:flex-wrap @max-[14rem]:content-center @max-[14rem]:justify-between @max-[14rem]:pr-1.5 @max-[14rem]:pl-0.5">
        {props.children}
      </div>
    </li>
  );
}

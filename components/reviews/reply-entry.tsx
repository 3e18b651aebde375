import { CircleCheck, MessageSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { formatDayAndTime } from '@/lib/client/format';
import type { Reply, ShotReply } from '@/lib/reviews/client-review.contract';
import { isComment, WITHDREW } from '@/lib/rules/withdrawals';

interface ReplyEntryProps {
  reply: Reply & Partial<Pick<ShotReply, 'frameChanged' | 'wordsChanged'>>;
  children?: ReactNode;
}

export function ReplyEntry({ reply, children }: ReplyEntryProps): ReactNode {
  const { author, text, approves, withdrawnAt, createdAt } = reply;
  const holds = approves && !reply.frameChanged && !reply.wordsChanged;
  const verbPhrase = text === WITHDREW ? 'withdrew the approval' : 'commented';
  const Icon = approves ? CircleCheck : MessageSquare;
  return (
    <li className="flex gap-2.5">
      <Icon className={`mt-0.5 size-4 shrink-0 ${holds ? 'text-accent-ink' : 'text-muted'}`} />
      <div className="min-w-0 flex-1">
        <p>
          <bdi className="font-medium">{author}</bdi>{' '}
          {approves || withdrawnAt ? 'approved' : verbPhrase}{' '}
          {withdrawnAt && <Badge>Withdrawn</Badge>}
          {approves && !holds && <Badge>No longer holds</Badge>}
        </p>
        {isComment(reply) && (
          <p dir="auto" className="mt-0.5 leading-relaxed whitespace-pre-wrap">
            {text}
          </p>
        )}
        <div className="mt-0.5 text-[13px] text-muted">
          <time dateTime={createdAt}>{formatDayAndTime(createdAt)}</time>
          {children}
        </div>
      </div>
    </li>
  );
}

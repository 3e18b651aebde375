import type { ReactNode } from 'react';
import { ShotFacts } from '@/components/animatic/shot-facts';
import type { Source } from '@/components/animatic/source';
import { ReplyEntry } from '@/components/reviews/reply-entry';
import { Notice } from '@/components/ui/notice';
import { useShotIndex } from '@/lib/client/animatic/use-playhead';
import { formatNumber } from '@/lib/client/format';
import type { ShotReply } from '@/lib/reviews/client-review.contract';
import { ReplyForm } from './reply-form';
import { useClientWords } from './use-client-words';
import type { Send } from './use-episode-review';

interface ShotFeedbackPanelProps extends Source {
  token: string;
  replies: ShotReply[];
  send: Send;
}

export function ShotFeedbackPanel(props: ShotFeedbackPanelProps): ReactNode {
  const { reel, playhead, verdicts, token, replies, send } = props;
  const shot = reel.shots[useShotIndex(playhead, reel)];
  const { drafts, fieldsFor } = useClientWords(token);
  if (!shot) return null;
  const { id: shotId, frameUri } = shot;
  const onShot = replies.filter((reply) => reply.shotId === shotId);
  const unsent = reel.shots.filter(({ id }) => id !== shotId && drafts[id]?.trim());
  const approvedCount = [...verdicts.values()].filter(({ isApproved }) => isApproved).length;
  const hold = (): void => playhead.pause();
  return (
    <div className="flex flex-col gap-4">
      <ShotFacts shot={shot}>
        {approvedCount > 0 && (
          <p className="text-[13px] text-muted">
            {formatNumber(approvedCount)} of {formatNumber(reel.shots.length)} approved
          </p>
        )}
      </ShotFacts>
      {/* The shot must not change under someone who is writing about it. */}
      <div onFocus={hold} onInput={hold} onPointerDown={hold}>
        <ReplyForm
          key={shotId}
          replies={onShot.filter((reply) => reply.frameUri === frameUri)}
          {...fieldsFor(shotId)}
          onSend={(words) => send({ ...words, shotId, frameUri })}
        />
      </div>
      {unsent.map(({ id, number, startMs }) => (
        <Notice key={id} tone="warning" quiet>
          Your comment on{' '}
          <button type="button" className="link" onClick={() => playhead.seek(startMs)}>
            shot {number}
          </button>{' '}
          has not been sent.
        </Notice>
      ))}
      <ul
        aria-label="Replies"
        aria-live="polite"
        className="flex flex-col gap-4 border-t pt-4 empty:sr-only"
      >
        {onShot.map((reply, index) => (
          <ReplyEntry key={index} reply={reply}>
            {reply.frameUri !== frameUri && ' · before the frame changed'}
          </ReplyEntry>
        ))}
      </ul>
    </div>
  );
}

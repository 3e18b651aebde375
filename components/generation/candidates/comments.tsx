import type { ReactNode } from 'react';
import { Age } from '@/components/ui/age';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { TextArea } from '@/components/ui/field';
import { Notice, toastError } from '@/components/ui/notice';
import { useCanEdit, useSession } from '@/lib/client/session';
import { useUnsent } from '@/lib/client/use-unsent';
import type { Candidate } from '@/lib/generation/candidate.contract';
import { useDecide } from './use-decide';

export function Comments({
  seriesId,
  candidate: { image, comments, deleted },
}: {
  seriesId: string;
  candidate: Candidate;
}): ReactNode {
  const canEdit = useCanEdit() && !deleted;
  const decide = useDecide(seriesId);
  const { drafts, type, markSent } = useUnsent<null>(`${useSession().viewer.userId} ${seriesId}`);
  const { uri } = image;
  const text = drafts[uri]?.text ?? '';

  function send(): void {
    if (!text.trim() || decide.isPending) return;
    // The form may be closed before the answer comes. After a failure the text stays in the field.
    decide
      .mutateAsync([{ uri, action: 'comment', text }])
      .then(() => markSent(uri, text), toastError);
  }

  if (!canEdit && comments.length === 0 && !text) return null;
  return (
    <section aria-label="Comments" className="flex flex-col gap-3">
      {comments.map(({ author, by, text, approves, withdrawnAt, createdAt }, index) => (
        <article key={index} className="rounded-lg bg-well/60 p-2.5 text-[13px] leading-5">
          <p className="flex flex-wrap items-center gap-x-1.5 text-muted">
            <bdi className="font-medium text-ink">{author}</bdi>
            {by !== 'member' && <span>({by})</span>}
            <Age time={createdAt} />
            {approves && <Badge tone="accent">Approved</Badge>}
            {withdrawnAt && <Badge>Approved, then withdrawn</Badge>}
          </p>
          <p dir="auto" className="whitespace-pre-wrap">
            {text}
          </p>
        </article>
      ))}
      {canEdit && (
        <TextArea
          label="Comment"
          rows={2}
          value={text}
          onChange={({ target }) => type(uri, target.value, null)}
          onKeyDown={({ key, ctrlKey, metaKey }) =>
            key === 'Enter' && (ctrlKey || metaKey) && send()
          }
        />
      )}
      {!canEdit && text && (
        <Notice tone="warning" quiet>
          Your comment was not sent:{' '}
          <span dir="auto" className="whitespace-pre-wrap">
            {text}
          </span>
        </Notice>
      )}
      {canEdit && text.trim() && (
        <Button size="small" className="self-end" busy={decide.isPending} onClick={send}>
          Add comment
        </Button>
      )}
    </section>
  );
}

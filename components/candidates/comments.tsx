import { useState, type ReactNode } from 'react';
import { Age } from '@/components/ui/age';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { TextArea } from '@/components/ui/field';
import { explain } from '@/lib/client/failures';
import { useCanEdit } from '@/lib/client/session';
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
  /** By picture, so that stepping to another neither loses nor moves what was typed. */
  const [typed, setTyped] = useState<Record<string, string>>({});
  const { uri } = image;
  const text = typed[uri] ?? '';
  const type = (value: string): void => setTyped((all) => ({ ...all, [uri]: value }));
  const hasFailed = decide.isError && decide.variables[0]?.uri === uri;

  function send(): void {
    if (!text.trim() || decide.isPending) return;
    decide.mutate([{ uri, action: 'comment', text }], { onSuccess: () => type('') });
  }

  if (!canEdit && comments.length === 0) return null;
  return (
    <section aria-label="Comments" className="flex flex-col gap-3">
      {comments.map(({ author, by, text, approves, createdAt }, index) => (
        <article key={index} className="rounded-lg bg-well/60 p-2.5 text-[13px] leading-5">
          <p className="flex flex-wrap items-center gap-x-1.5 text-muted">
            <bdi className="font-medium text-ink">{author}</bdi>
            {by !== 'member' && <span>({by})</span>}
            <Age time={createdAt} />
            {approves && <Badge tone="accent">Approved</Badge>}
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
          error={hasFailed ? explain(decide.error) : undefined}
          onChange={({ target }) => type(target.value)}
          onKeyDown={({ key, ctrlKey, metaKey }) =>
            key === 'Enter' && (ctrlKey || metaKey) && send()
          }
        />
      )}
      {text.trim() && (
        <Button size="small" className="self-end" busy={decide.isPending} onClick={send}>
          Add comment
        </Button>
      )}
    </section>
  );
}

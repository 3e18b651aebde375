import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { useUnsentReplies, type Topic } from './use-client-words';

interface UnsentCommentsProps {
  token: string;
  /** The topic whose comment is in the form. */
  shownId?: string;
  /** Returns undefined for a topic that can no longer be opened. */
  openerOf?: (topic: Topic) => { label: string; open: () => void } | undefined;
}

/** Every comment that was typed and not sent, so that none is forgotten, or lost with its picture. */
export function UnsentComments({ token, shownId, openerOf }: UnsentCommentsProps): ReactNode {
  const { drafts, type } = useUnsentReplies(token);
  return Object.entries(drafts).map(([id, draft]) => {
    if (id === shownId || !draft?.text.trim()) return null;
    const opener = openerOf?.(draft.about);
    return (
      <Notice key={id} tone="warning" quiet>
        Your comment on{' '}
        {opener ? (
          <button type="button" className="link" onClick={opener.open}>
            <bdi>{opener.label}</bdi>
          </button>
        ) : (
          <bdi>{draft.about.label}</bdi>
        )}
        {openerOf && !opener && ', which has been removed,'} has not been sent.
        {!opener && (
          <div className="mt-2 flex flex-col items-start gap-2">
            <blockquote dir="auto" className="border-l-2 pl-2.5 whitespace-pre-wrap select-all">
              {draft.text}
            </blockquote>
            <Button size="small" onClick={() => type(id, '', draft.about)}>
              Discard the comment
            </Button>
          </div>
        )}
      </Notice>
    );
  });
}

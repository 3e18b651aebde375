import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import type { Draft } from '@/lib/client/drafts';
import { changerOf } from '@/lib/client/history-words';
import { useSession } from '@/lib/client/session';
import { fieldKey, lineLimitOf } from '@/lib/client/text-field';
import { useOperation } from '@/lib/client/use-operation';

const ACTIONS_CLASS = 'mt-2 flex flex-wrap gap-2';

function Changer({ draft: { field, baseVersion } }: { draft: Draft }): ReactNode {
  const { flowId, episodeId } = field;
  const versions = useOperation('list_versions', { flowId, episodeId }).data?.versions ?? [];
  const author = changerOf(
    field,
    versions.filter(({ version }) => version > baseVersion),
  );
  return author ? <bdi className="font-medium">{author}</bdi> : 'Someone else';
}

/** Why a draft is not saved, and the ways out. Nothing for one that is in no trouble. */
export function DraftTrouble({ draft }: { draft: Draft }): ReactNode {
  const { field, text, state } = draft;
  const { drafts } = useSession();
  const key = fieldKey(field);
  switch (state.is) {
    case 'saving':
    case 'saved':
      return null;
    case 'offline':
      return (
        <Notice tone="warning">
          The studio cannot be reached. Your text is kept in this tab, and saves when it is back.
          <div className={ACTIONS_CLASS}>
            <Button size="small" onClick={() => void drafts.save(key)}>
              Try now
            </Button>
          </div>
        </Notice>
      );
    case 'conflict':
      return (
        <Notice tone="warning">
          <Changer draft={draft} /> changed this while you were typing. Theirs reads:
          <blockquote dir="auto" className="mt-2 border-s-2 border-edge ps-2.5 whitespace-pre-wrap">
            {state.theirs || '(nothing)'}
          </blockquote>
          <div className={ACTIONS_CLASS}>
            <Button size="small" onClick={() => drafts.overwrite(key)}>
              Keep mine
            </Button>
            <Button size="small" onClick={() => drafts.discard(key)}>
              Use theirs
            </Button>
            {!lineLimitOf(field) && state.theirs && text && (
              <Button
                size="small"
                onClick={() => drafts.overwrite(key, `${text}\n\n${state.theirs}`)}
              >
                Keep both
              </Button>
            )}
          </div>
        </Notice>
      );
    case 'refused':
      return (
        <Notice tone="danger">
          {state.reason}
          <div className={ACTIONS_CLASS}>
            <Button size="small" onClick={() => drafts.retry(key)}>
              Try again
            </Button>
            <Button size="small" onClick={() => drafts.discard(key)}>
              Discard my change
            </Button>
          </div>
        </Notice>
      );
  }
}

import { useState, type ReactNode } from 'react';
import { Notice } from '@/components/ui/notice';
import { Skeleton } from '@/components/ui/skeleton';
import { countOf } from '@/lib/client/format';
import { useEveryPage } from '@/lib/client/use-operation';
import { designsOf } from '@/lib/rules/looks';
import type { Flow } from '@/lib/series/flow.contract';
import { NewLinkDialog } from './new-link-dialog';

export function ShareShortlistDialog({
  flow,
  onClose,
}: {
  flow: Flow;
  onClose: () => void;
}): ReactNode {
  const { flowId } = flow;
  const [leftOut, setLeftOut] = useState<string[]>([]);
  const pages = useEveryPage('list_candidates', { seriesId: flowId, show: 'starred' });
  const starred = pages.flatMap(({ candidates }) => candidates);
  const subjects = designsOf(flow)
    .map(({ id, name }) => ({
      id,
      name,
      count: starred.filter(({ subject }) => subject.id === id).length,
    }))
    .filter(({ count }) => count > 0);
  const subjectIds = subjects.map(({ id }) => id).filter((id) => !leftOut.includes(id));

  return (
    <NewLinkDialog
      heading="New review link"
      description="It shows the pictures that are starred now, and nothing else. To show an episode, choose Share on its board."
      shows={{ flowId, subjectIds }}
      onClose={onClose}
    >
      <fieldset>
        <legend className="mb-1.5 font-medium">Starred pictures of</legend>
        {pages.length === 0 ? (
          <Skeleton className="grid" block="h-10" count={1} />
        ) : subjects.length === 0 ? (
          <Notice tone="info">
            Nothing is starred yet. Open a character and star the candidates to show.
          </Notice>
        ) : (
          <div className="max-h-52 divide-y overflow-y-auto rounded-lg border">
            {subjects.map(({ id, name, count }) => (
              <label key={id} className="flex items-center gap-2.5 px-3 py-2.5">
                <input
                  type="checkbox"
                  className="size-4 shrink-0 accent-accent"
                  checked={!leftOut.includes(id)}
                  onChange={({ target }) =>
                    setLeftOut(
                      target.checked ? leftOut.filter((other) => other !== id) : [...leftOut, id],
                    )
                  }
                />
                <bdi className="min-w-0 flex-1">{name}</bdi>
                <span className="shrink-0 text-[13px] text-muted">{countOf(count, 'picture')}</span>
              </label>
            ))}
          </div>
        )}
      </fieldset>
    </NewLinkDialog>
  );
}

import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Input } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { ErrorNotice, Notice } from '@/components/ui/notice';
import { Skeleton } from '@/components/ui/skeleton';
import { problemWith } from '@/lib/client/failures';
import { countOf } from '@/lib/client/format';
import { useAction } from '@/lib/client/use-action';
import { useEveryPage } from '@/lib/client/use-operation';
import type { Flow } from '@/lib/flows/flow.contract';
import { designsOf } from '@/lib/generation/looks.contract';
import { ExpiryChoice, MadeLinkDialog } from './link-parts';

export function NewLinkDialog({ flow, onClose }: { flow: Flow; onClose: () => void }): ReactNode {
  const { flowId } = flow;
  const create = useAction('create_review_link', 'list_review_links');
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
  const titleProblem = problemWith(create.error, 'title');

  if (create.data) return <MadeLinkDialog link={create.data} onClose={onClose} />;
  return (
    <Dialog
      title="New review link"
      description="It shows the pictures that are starred now, and nothing else."
      onClose={onClose}
    >
      <Form
        onSubmit={(text) =>
          create.mutate({ flowId, subjectIds, title: text('title'), days: Number(text('days')) })
        }
      >
        <Input
          label="Title"
          name="title"
          required
          placeholder="First round"
          hint="The client sees it."
          error={titleProblem}
        />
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
                  <span className="shrink-0 text-[13px] text-muted">
                    {countOf(count, 'picture')}
                  </span>
                </label>
              ))}
            </div>
          )}
        </fieldset>
        <ExpiryChoice />
        {!titleProblem && <ErrorNotice error={create.error} />}
        <DialogActions>
          <Button
            type="submit"
            variant="primary"
            busy={create.isPending}
            disabled={subjectIds.length === 0}
          >
            Make the link
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}

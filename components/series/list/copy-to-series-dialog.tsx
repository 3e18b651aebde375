import { useRouter } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Input, Select } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { ErrorNotice, Notice } from '@/components/ui/notice';
import { Skeleton } from '@/components/ui/skeleton';
import { problemWith } from '@/lib/client/failures';
import { isolate } from '@/lib/client/format';
import { distinctSeries } from '@/lib/client/namesakes';
import { paths } from '@/lib/client/paths';
import { useSeriesAction } from '@/lib/client/use-action';
import { useEveryPage, useOperation } from '@/lib/client/use-operation';
import { MAX_NAME_LENGTH } from '@/lib/rules/limits';
import { freeName } from '@/lib/rules/names';
import { LIST_OF } from '@/lib/rules/placement';
import type { Flow } from '@/lib/series/flow.contract';

interface CopyToSeriesDialogProps {
  flow: Flow;
  /** A character, a location or a prop. */
  entryId: string;
  onClose: () => void;
}

export function CopyToSeriesDialog({ flow, entryId, onClose }: CopyToSeriesDialogProps): ReactNode {
  const pages = useEveryPage('list_flows', {});
  const targets = distinctSeries(pages.flatMap((page) => page.flows)).filter(
    (one) => one.flowId !== flow.flowId,
  );
  const list = Object.values(LIST_OF).find((name) => flow[name].some(({ id }) => id === entryId));
  const entry = list && flow[list].find(({ id }) => id === entryId);
  if (!list || !entry) return null;
  return (
    <Dialog
      title={`Copy ${isolate(entry.name)} to another series`}
      description="Its pictures, candidates and comments come along, free. From then on, the two change separately."
      onClose={onClose}
    >
      {targets[0] ? (
        <CopyForm
          {...{ entry, list, targets, onClose }}
          flowId={flow.flowId}
          firstId={targets[0].flowId}
        />
      ) : pages.length > 0 ? (
        <Notice tone="info">There is no other series yet. Start one under Series.</Notice>
      ) : (
        <Skeleton className="grid gap-4" block="h-16" count={2} />
      )}
    </Dialog>
  );
}

interface CopyFormProps {
  flowId: string;
  entry: { id: string; name: string };
  list: (typeof LIST_OF)[keyof typeof LIST_OF];
  targets: { flowId: string; name: string }[];
  firstId: string;
  onClose: () => void;
}

function CopyForm({ flowId, entry, list, targets, firstId, onClose }: CopyFormProps): ReactNode {
  const router = useRouter();
  const [toFlowId, setTarget] = useState(firstId);
  const [typed, setTyped] = useState<string>();
  const target = useOperation('get_flow', { flowId: toFlowId });
  const copy = useSeriesAction('copy_entry');
  const suggested = freeName(target.data?.[list] ?? [], entry.name);
  const nameProblem = problemWith(copy.error, 'name');

  function submit(): void {
    // The server would suggest the same name, and omitting it keeps a repeated request identical.
    copy.mutate(
      { flowId, id: entry.id, toFlowId, name: typed },
      {
        onSuccess({ id, name }) {
          const open = (): void => router.push(paths.entry(toFlowId, id));
          toast(`Copied ${isolate(name)}`, { action: { label: 'Open', onClick: open } });
          onClose();
        },
      },
    );
  }

  return (
    <Form onSubmit={() => void submit()}>
      <Select
        autoFocus
        label="Series"
        value={toFlowId}
        onChange={(event) => setTarget(event.target.value)}
      >
        {targets.map((one) => (
          <option key={one.flowId} value={one.flowId}>
            {one.name}
          </option>
        ))}
      </Select>
      <Input
        label="Name there"
        required
        maxLength={MAX_NAME_LENGTH}
        value={typed ?? suggested}
        onChange={(event) => setTyped(event.target.value)}
        hint={
          suggested !== entry.name && `The name ${isolate(entry.name)} is taken in that series.`
        }
        error={nameProblem}
      />
      {!nameProblem && <ErrorNotice error={copy.error} />}
      <DialogActions>
        <Button type="submit" variant="primary" busy={copy.isPending}>
          Copy
        </Button>
      </DialogActions>
    </Form>
  );
}

import { useRouter } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import { Button } from '@/components/ui/button';
import { DialogActions } from '@/components/ui/dialog';
import { Input } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { ErrorNotice, Notice } from '@/components/ui/notice';
import { Skeleton } from '@/components/ui/skeleton';
import { formatNumber } from '@/lib/client/format';
import { paths } from '@/lib/client/paths';
import { useImportFile } from '@/lib/client/use-action';
import { MAX_NAME_LENGTH } from '@/lib/platform/limits';
import type { Source } from './choose-source';
import { ColumnMapping, type Choices } from './column-mapping';
import { EntryList } from './entry-list';
import { changedIn, summaryOf } from './summary';
import { usePreview } from './use-preview';

interface ImportPreviewProps {
  flowId?: string;
  source: Source;
  onBack: () => void;
  onDone: () => void;
}

export function ImportPreview({ flowId, source, onBack, onDone }: ImportPreviewProps): ReactNode {
  const router = useRouter();
  const [choices, setChoices] = useState<Choices>({});
  const input = { ...source, ...choices, flowId };
  const { shown, error, isCurrent } = usePreview(input);
  const save = useImportFile();
  const changed = shown ? changedIn(shown) : 0;

  async function submit(name: string): Promise<void> {
    const result = await save.mutateAsync({ ...input, name: name.trim() || undefined });
    // A new series opens. The dialog stays until then, so that nothing is imported twice.
    if (flowId) onDone();
    else if (result.flowId) router.push(paths.cast(result.flowId));
    if (shown) toast.success(`Imported ${summaryOf(shown)}.`);
  }

  return (
    <Form onSubmit={(text) => void submit(text('name')).catch(() => undefined)}>
      {!shown && !error && <Skeleton className="flex flex-col gap-4" block="h-28" count={2} />}
      {shown && (
        <>
          {!flowId && (
            <Input
              label="Series name"
              name="name"
              maxLength={MAX_NAME_LENGTH}
              defaultValue={shown.name}
            />
          )}
          {shown.columns.length > 0 && (
            <ColumnMapping preview={shown} choices={choices} onChange={setChoices} />
          )}
          {shown.warnings.length > 0 && (
            <Notice tone="warning">
              <ul className="flex flex-col gap-1">
                {[...new Set(shown.warnings)].map((warning) => (
                  <li key={warning}>{warning}</li>
                ))}
              </ul>
            </Notice>
          )}
          <EntryList preview={shown} />
        </>
      )}
      <ErrorNotice error={error ?? save.error} />
      <DialogActions>
        <Button autoFocus className="order-first mr-auto" onClick={onBack}>
          Back
        </Button>
        <Button
          type="submit"
          variant="primary"
          disabled={!isCurrent || changed === 0}
          busy={save.isPending || save.isSuccess}
        >
          {changed > 0 ? `Import ${formatNumber(changed)}` : 'Import'}
        </Button>
      </DialogActions>
    </Form>
  );
}

import { use, type ReactNode } from 'react';
import { toast } from 'sonner';
import { Button } from '@/components/ui/button';
import { useEdits } from '@/lib/client/edits/use-edits';
import { fieldLabel, fieldPlace } from '@/lib/client/history-words';
import { useCanEdit, useSession } from '@/lib/client/session';
import { fieldAt, fieldKey, readField } from '@/lib/client/text-field';
import type { Difference } from '@/lib/series/versions/list-versions.contract';
import { CurrentDocumentContext } from './current-document';

interface PutBackButtonProps {
  difference: Difference;
  change: Difference['fields'][number];
}

/** Takes back one text of a larger change, for as long as nobody has changed it again. */
export function PutBackButton({ difference, change }: PutBackButtonProps): ReactNode {
  const holder = use(CurrentDocumentContext)?.holder;
  const { editor } = useSession();
  const { history } = useEdits();
  const canEdit = useCanEdit();
  const field = holder && fieldAt(holder, difference, change.field);
  if (!canEdit || !field || readField(holder, field) !== change.after) return null;
  const key = fieldKey(field);

  const putBack = async (): Promise<void> => {
    editor.typing.replace(field, change.before, holder, history);
    // A text that is not saved is shown above the screen, with the reason.
    if (await editor.saveAll(({ typed }) => typed?.field === field))
      toast(`${fieldLabel(change.field)} put back`, { id: key });
  };

  return (
    <Button
      size="small"
      variant="ghost"
      className="-my-1.5"
      aria-label={`Put back ${fieldPlace(difference, change.field)}`}
      onClick={() => void putBack()}
    >
      Put back
    </Button>
  );
}

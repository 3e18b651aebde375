import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { TextArea } from '@/components/ui/field';
import { LoadFailure } from '@/components/ui/load-failure';
import { Skeleton } from '@/components/ui/skeleton';
import type { DrawTarget } from '@/lib/client/draw-target';
import { SentPictures } from './sent-pictures';
import { useNextDrawing } from './use-candidates-order';

interface PromptDialogProps {
  target: DrawTarget;
  ownPrompt: string | undefined;
  /** Undefined goes back to the prompt that is made from the descriptions. */
  onChange: (ownPrompt: string | undefined) => void;
  /** What the chosen models do with the pictures. */
  notes: ReactNode;
  onClose: () => void;
  /** The button that buys. */
  children: ReactNode;
}

export function PromptDialog({
  target,
  ownPrompt,
  onChange,
  notes,
  onClose,
  children,
}: PromptDialogProps): ReactNode {
  const query = useNextDrawing(target);
  const next = query.data?.nextDrawing;
  return (
    <Dialog
      wide
      title="What the model gets"
      description={
        'look' in target
          ? 'A change holds for this look until you leave it. The description stays as it is.'
          : 'A change holds until you leave this shot. To keep it, write it under Direction.'
      }
      onClose={onClose}
    >
      {query.isPending && <Skeleton block="h-48" />}
      {query.isError && !next && <LoadFailure what="the prompt" query={query} />}
      {next && (
        <div className="flex flex-col gap-4">
          <TextArea
            label="Prompt"
            value={ownPrompt ?? next.prompt}
            onChange={({ target: { value } }) =>
              onChange(value === next.prompt ? undefined : value)
            }
          />
          <div>
            <h3 className="mb-1.5 font-medium">Pictures sent with it</h3>
            <SentPictures references={next.references} />
          </div>
          {notes}
          <DialogActions decline="Close">
            {ownPrompt !== undefined && (
              <Button icon={Undo2} onClick={() => onChange(undefined)}>
                Reset
              </Button>
            )}
            {children}
          </DialogActions>
        </div>
      )}
    </Dialog>
  );
}

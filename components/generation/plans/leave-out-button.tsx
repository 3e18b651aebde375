import type { ReactNode } from 'react';
import { useChange } from '@/components/editing/use-change';
import { Button } from '@/components/ui/button';
import type { Subject } from '@/lib/assets/image.contract';
import { changeShot } from '@/lib/client/episodes/shot-edits';
import type { LeftOut } from '@/lib/generation/plans/plan-generation.contract';
import { inWords } from '@/lib/rules/list-in-words';

interface LeaveOutButtonProps {
  flowId: string;
  subject: Subject;
  leftOut: LeftOut[];
}

/** Takes the plan's advice for a shot that has more references than the model takes. */
export function LeaveOutButton({ flowId, subject, leftOut }: LeaveOutButtonProps): ReactNode {
  const { id = '', episodeId = '' } = subject;
  const change = useChange({ seriesId: flowId, episodeId });
  const names = leftOut.map(({ name }) => name);
  if (names.length === 0) return null;
  return (
    <Button
      size="small"
      onClick={() =>
        change(
          changeShot(id, ({ leaveOut }) => ({ leaveOut: [...new Set([...leaveOut, ...names])] })),
          { says: `Left ${inWords(names)} out of ${subject.name?.toLowerCase()}` },
        )
      }
    >
      Leave {names.length === 1 ? 'it' : 'them'} out
    </Button>
  );
}

import type { ReactNode } from 'react';
import { Dialog } from '@/components/ui/dialog';
import { ErrorNotice, Notice } from '@/components/ui/notice';
import type { ExportProblem } from './use-export';

interface ProblemDialogProps {
  problem: ExportProblem | null;
  onClose: () => void;
}

/** Why an export gave no file, or what its file lacks. */
export function ProblemDialog({ problem, onClose }: ProblemDialogProps): ReactNode {
  if (!problem) return null;
  if ('error' in problem)
    return (
      <Dialog title="It could not be exported" description="No file was made." onClose={onClose}>
        <ErrorNotice error={problem.error} />
      </Dialog>
    );
  return (
    <Dialog
      title="Check the file before you send it"
      description="It was exported, but not all of it is there and up to date."
      onClose={onClose}
    >
      <Notice tone="warning">
        <ul className="flex flex-col gap-2">
          {problem.warnings.map((warning) => (
            <li key={warning}>{warning}</li>
          ))}
        </ul>
      </Notice>
    </Dialog>
  );
}

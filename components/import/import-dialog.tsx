import { useState, type ReactNode } from 'react';
import { Dialog } from '@/components/ui/dialog';
import { ChooseSource, type Source } from './choose-source';
import { ImportPreview } from './import-preview';

interface ImportDialogProps {
  flowId?: string;
  onClose: () => void;
}

export function ImportDialog({ flowId, onClose }: ImportDialogProps): ReactNode {
  const [text, setText] = useState('');
  const [source, setSource] = useState<Source>();
  return (
    <Dialog
      wide
      title={flowId ? 'Import into this series' : 'Import a cast as a new series'}
      description={
        source ? (
          <>
            This is what <bdi className="font-medium text-ink">{source.fileName}</bdi> holds.
            Nothing is saved yet.
          </>
        ) : (
          'Bring in a cast list or a character card. You see what would change before anything is saved.'
        )
      }
      onClose={onClose}
    >
      {source ? (
        <ImportPreview
          flowId={flowId}
          source={source}
          onBack={() => setSource(undefined)}
          onDone={onClose}
        />
      ) : (
        <ChooseSource text={text} onText={setText} onChosen={setSource} />
      )}
    </Dialog>
  );
}

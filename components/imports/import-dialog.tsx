import { useState, type ReactNode } from 'react';
import { Dialog } from '@/components/ui/dialog';
import { useUnsentText } from '@/lib/client/use-unsent-text';
import type { Flow } from '@/lib/series/flow.contract';
import { ChooseSource, type Source } from './choose-source';
import { ImportPreview } from './import-preview';

interface ImportDialogProps {
  flow?: Flow;
  episodeId?: string;
  onClose: () => void;
}

export function ImportDialog({ flow, episodeId, onClose }: ImportDialogProps): ReactNode {
  const { text, type, markSent } = useUnsentText(`import ${episodeId ?? flow?.flowId ?? ''}`);
  const [source, setSource] = useState<Source>();
  return (
    <Dialog
      wide
      title={
        episodeId
          ? 'Import into this episode'
          : flow
            ? 'Import into this series'
            : 'Import as a new series'
      }
      description={
        source ? (
          <>
            This is what <bdi className="font-medium text-ink">{source.fileName}</bdi> holds.
            Nothing is saved yet.
          </>
        ) : (
          `${episodeId ? 'Bring in a script or a shot list. Your frames and your edits on the board stay.' : 'Bring in a script, a shot list, a cast list or a character card.'} You see what would change before anything is saved.`
        )
      }
      onClose={onClose}
    >
      {source ? (
        <ImportPreview
          flow={flow}
          episodeId={episodeId}
          source={source}
          onBack={() => setSource(undefined)}
          onSaved={markSent}
          onDone={onClose}
        />
      ) : (
        <ChooseSource takesArchive={!flow} text={text} onText={type} onChosen={setSource} />
      )}
    </Dialog>
  );
}

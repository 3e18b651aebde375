import { useMutation } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useState } from 'react';
import { call, type InputOf } from '@/lib/client/call';
import type { ImportInput, ImportResult } from '@/lib/imports/import-file.contract';

/** What the user has corrected. The rest stays the studio's guess. */
export type Choices = Pick<
  ImportInput,
  'mapping' | 'hasHeader' | 'readAs' | 'castAs' | 'guessHeadings' | 'resolve' | 'title'
>;

interface Preview {
  /**
   * The last successful preview, so that the choices stay on the screen while the next one loads.
   */
  shown?: ImportResult;
  error: Error | null;
  isCurrent: boolean;
}

/** Not a query, or the whole file would be read again each time that the tab refreshes. */
export function usePreview(input: InputOf<'import_file'>, choices: Choices): Preview {
  const [shown, setShown] = useState<ImportResult>();
  const dryRun = useMutation({
    mutationFn: () => call('import_file', { ...input, ...choices, dryRun: true, showShots: true }),
  });
  const read = useEffectEvent(() =>
    dryRun.mutate(undefined, { onSuccess: (result) => setShown(result) }),
  );
  useEffect(() => read(), [choices]);
  return { shown, error: dryRun.error, isCurrent: dryRun.isSuccess };
}

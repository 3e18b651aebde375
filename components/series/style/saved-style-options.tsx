import type { ReactNode } from 'react';
import { useEdits } from '@/lib/client/edits/use-edits';
import type { Flow } from '@/lib/series/flow.contract';
import { StyleOptions } from './style-options';

/** A choice may replace typed words, so its toast offers Undo. */
export function SavedStyleOptions({ flow }: { flow: Flow }): ReactNode {
  const edits = useEdits();
  return (
    <StyleOptions
      flowId={flow.flowId}
      value={flow}
      onChange={(change, says) => edits.changeSeries(change, { says })}
    />
  );
}

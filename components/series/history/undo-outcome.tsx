import type { ReactNode } from 'react';
import { Notice } from '@/components/ui/notice';
import type { OutputOf } from '@/lib/client/call';
import { leftSentence } from '@/lib/client/history-words';

export function UndoOutcome({ changed, left }: OutputOf<'restore_version'>): ReactNode {
  return (
    <div role="status">
      <Notice tone="info">
        {left.length === 0 && (changed ? 'Undone.' : 'All of this had been taken back already.')}
        {left.length > 0 && (
          <p className="font-medium">{changed ? 'Undone, except:' : 'Nothing was undone:'}</p>
        )}
        <ul>
          {[...new Set(left.map(leftSentence))].map((sentence) => (
            <li key={sentence}>{sentence}</li>
          ))}
        </ul>
      </Notice>
    </div>
  );
}

import type { ReactNode } from 'react';
import { Notice } from '@/components/ui/notice';
import { isolate } from '@/lib/client/format';
import { useCanEdit } from '@/lib/client/session';
import type { Candidate } from '@/lib/generation/candidate.contract';
import { inWords } from '@/lib/rules/list-in-words';
import type { Flow } from '@/lib/series/flow.contract';
import { FixButton, FixNotes } from './fix-button';
import { pictureToFix, useFixes } from './use-fixes';

interface DriftNoticeProps {
  flow: Flow;
  kept: Candidate;
}

function FixOffer({ flow, kept }: DriftNoticeProps): ReactNode {
  const fixes = useFixes(flow, [pictureToFix(kept)]);
  const [quote] = fixes.quotes ?? [];
  if (!quote) return null;
  if (quote.obstacle) return <p className="text-muted">{quote.obstacle.message}</p>;
  if (quote.openJobId) return <p className="text-muted">A fix is being drawn.</p>;
  if (quote.fixUri) return <p className="text-muted">Its fix is among the candidates.</p>;
  return (
    <>
      <FixButton fixes={fixes} offered={[quote]} variant="secondary" size="small">
        Fix to model
      </FixButton>
      <FixNotes fixes={fixes} offered={[quote]} />
    </>
  );
}

/** Says who has drifted in a kept frame, and offers the fix. */
export function DriftNotice({ flow, kept }: DriftNoticeProps): ReactNode {
  const canEdit = useCanEdit();
  const names = (kept.likeness ?? []).flatMap(({ name, verdict }) =>
    verdict === 'drifted' ? isolate(name) : [],
  );
  if (names.length === 0) return null;
  return (
    <Notice tone="warning" quiet>
      <div className="flex flex-col items-start gap-2">
        <p>
          {inWords(names)} {names.length > 1 ? 'have' : 'has'} drifted in the kept frame.
        </p>
        {canEdit && <FixOffer flow={flow} kept={kept} />}
      </div>
    </Notice>
  );
}

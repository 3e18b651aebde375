import { BadgeCheck, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Chip } from '@/components/ui/chip';
import { Notice } from '@/components/ui/notice';
import { approvalWords, notKept } from '@/lib/client/client-approvals';
import { findLook, lookLabel } from '@/lib/client/designs';
import type { Design } from '@/lib/rules/looks';
import type { Flow } from '@/lib/series/flow.contract';
import { useApproved } from './use-approved';

interface ApprovalChipProps {
  flow: Flow;
  design: Design;
  /** The candidate that the card shows in place of a reference. */
  offeredUri?: string;
}

/** A card says "Approved" only if the picture that it shows is the approved one. */
export function ApprovalChip({ flow, design, offeredUri }: ApprovalChipProps): ReactNode {
  const approved = useApproved(flow.flowId, design);
  if (approved.length === 0) return null;
  const shownUri = offeredUri ?? design.referenceImageUri;
  const isShown = approved.some(({ image }) => image.uri === shownUri);
  const unkept = notKept(approved).filter(({ subject }) =>
    lookLabel(subject) ? findLook(flow, subject)?.keptUri : shownUri && !isShown,
  );
  const words = approvalWords(unkept.length > 0 ? unkept : approved);
  return (
    <Chip tone={unkept.length > 0 ? 'warning' : 'accent'} title={words}>
      {unkept.length > 0 ? <TriangleAlert /> : <BadgeCheck />}
      {unkept.length > 0 ? 'Another is approved' : isShown ? 'Approved' : 'An option is approved'}
      <span className="sr-only">: {words}</span>
    </Chip>
  );
}

/** Shown while a design's kept picture is not the one that a client approved. */
export function ApprovalNotice({ flow, design }: { flow: Flow; design: Design }): ReactNode {
  const passedOver = notKept(useApproved(flow.flowId, design)).filter(
    ({ subject }) => findLook(flow, subject)?.keptUri,
  );
  if (passedOver.length === 0) return null;
  return (
    <Notice tone="warning" quiet>
      {approvalWords(passedOver)}, but another picture is kept.
    </Notice>
  );
}

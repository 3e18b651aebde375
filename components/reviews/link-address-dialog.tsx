import type { ReactNode } from 'react';
import { buttonClass } from '@/components/ui/button';
import { CopyBlock } from '@/components/ui/copy-block';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Notice } from '@/components/ui/notice';
import { countOf, formatDayAndTime } from '@/lib/client/format';
import type { ReviewLinkSummary } from '@/lib/reviews/review-links.contract';

const THIS_COMPUTER = /^(localhost|127(\.\d+){3}|\[::1\])$/;

interface LinkAddressDialogProps {
  link: ReviewLinkSummary & { reviewUrl: string };
  onClose: () => void;
}

export function LinkAddressDialog({ link, onClose }: LinkAddressDialogProps): ReactNode {
  const { reviewUrl, episodeId, pictureCount, expiresAt } = link;
  const allowed = episodeId ? 'watch this episode' : `see ${countOf(pictureCount, 'picture')}`;
  return (
    <Dialog
      title="Your review link"
      description={`Whoever has it can ${allowed} and reply, until ${formatDayAndTime(expiresAt)}.`}
      onClose={onClose}
    >
      <div className="flex flex-col gap-4">
        <CopyBlock what="the link" text={reviewUrl} />
        <Notice tone="warning">Copy it now. It is shown only this once.</Notice>
        {THIS_COMPUTER.test(new URL(reviewUrl).hostname) && (
          <Notice tone="info">
            This address opens only on this computer. For a client elsewhere, export a file, or have
            the studio served at a public address (FLOW_STUDIO_URL).
          </Notice>
        )}
        <DialogActions decline="Done">
          <a href={reviewUrl} target="_blank" className={buttonClass({})}>
            See it as the client
          </a>
        </DialogActions>
      </div>
    </Dialog>
  );
}

import type { ReactNode } from 'react';
import { CopyBlock } from '@/components/ui/copy-block';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Select } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import type { OutputOf } from '@/lib/client/call';
import { countOf, formatDayAndTime } from '@/lib/client/format';

export function ExpiryChoice(): ReactNode {
  return (
    <Select label="Expires after" name="days" defaultValue={14}>
      {[1, 7, 14, 30, 90].map((days) => (
        <option key={days} value={days}>
          {countOf(days, 'day')}
        </option>
      ))}
    </Select>
  );
}

interface MadeLinkProps {
  link: OutputOf<'create_review_link'>;
  onClose: () => void;
}

export function MadeLinkDialog({ link, onClose }: MadeLinkProps): ReactNode {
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
        <DialogActions decline="Done">{null}</DialogActions>
      </div>
    </Dialog>
  );
}

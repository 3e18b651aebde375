import type { ReactNode } from 'react';
import { Button, buttonClass } from '@/components/ui/button';
import { CopyBlock } from '@/components/ui/copy-block';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Input, Select } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { ErrorNotice, Notice } from '@/components/ui/notice';
import type { InputOf } from '@/lib/client/call';
import { problemWith } from '@/lib/client/failures';
import { countOf, formatDayAndTime } from '@/lib/client/format';
import { useAction } from '@/lib/client/use-action';
import type { ReviewLinkSummary } from '@/lib/reviews/review-links.contract';

interface NewLinkDialogProps {
  heading: string;
  description: string;
  shows: Pick<InputOf<'create_review_link'>, 'flowId' | 'episodeId' | 'subjectIds'>;
  suggestedTitle?: string;
  onClose: () => void;
  /** What is particular to a shortlist or an episode. */
  children: ReactNode;
}

export function NewLinkDialog(props: NewLinkDialogProps): ReactNode {
  const { heading, description, shows, suggestedTitle, onClose, children } = props;
  const create = useAction('create_review_link', 'list_review_links');
  const titleProblem = problemWith(create.error, 'title');
  if (create.data) return <LinkAddressDialog link={create.data} onClose={onClose} />;
  return (
    <Dialog title={heading} description={description} onClose={onClose}>
      <Form
        onSubmit={(text) =>
          create.mutate({ ...shows, title: text('title'), days: Number(text('days')) })
        }
      >
        <Input
          label="Title"
          name="title"
          required
          defaultValue={suggestedTitle}
          placeholder="First round"
          hint="The client sees it."
          error={titleProblem}
        />
        <Select label="Expires after" name="days" defaultValue={14}>
          {[1, 7, 14, 30, 90].map((days) => (
            <option key={days} value={days}>
              {countOf(days, 'day')}
            </option>
          ))}
        </Select>
        {children}
        {!titleProblem && <ErrorNotice error={create.error} />}
        <DialogActions>
          <Button
            type="submit"
            variant="primary"
            busy={create.isPending}
            disabled={shows.subjectIds?.length === 0}
          >
            Make the link
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}

const THIS_COMPUTER = /^(localhost|127(\.\d+){3}|\[::1\])$/;

interface LinkAddressDialogProps {
  link: ReviewLinkSummary & { reviewUrl: string };
  onClose: () => void;
}

function LinkAddressDialog({ link, onClose }: LinkAddressDialogProps): ReactNode {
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

import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Input, Select } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { ErrorNotice } from '@/components/ui/notice';
import type { InputOf } from '@/lib/client/call';
import { problemWith } from '@/lib/client/failures';
import { countOf } from '@/lib/client/format';
import { useAction } from '@/lib/client/use-action';
import { LinkAddressDialog } from './link-address-dialog';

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

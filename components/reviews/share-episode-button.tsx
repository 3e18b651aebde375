import { Link2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Input } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { Link } from '@/components/ui/link';
import { ErrorNotice } from '@/components/ui/notice';
import { problemWith } from '@/lib/client/failures';
import { paths } from '@/lib/client/paths';
import { useCanEdit } from '@/lib/client/session';
import { useAction } from '@/lib/client/use-action';
import type { Episode } from '@/lib/flows/episodes/episode.contract';
import { ExpiryChoice, MadeLinkDialog } from './link-parts';

export function ShareEpisodeButton({ episode }: { episode: Episode }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (!useCanEdit()) return null;
  return (
    <>
      <Button icon={Link2} onClick={() => setOpen(true)}>
        <span className="max-sm:sr-only">Share</span>
      </Button>
      {isOpen && <ShareDialog episode={episode} onClose={() => setOpen(false)} />}
    </>
  );
}

function ShareDialog({ episode, onClose }: { episode: Episode; onClose: () => void }): ReactNode {
  const { seriesId: flowId, episodeId } = episode;
  const create = useAction('create_review_link', 'list_review_links');
  const titleProblem = problemWith(create.error, 'title');
  if (create.data) return <MadeLinkDialog link={create.data} onClose={onClose} />;
  return (
    <Dialog
      title="Share this episode"
      description="A client with no account watches the animatic and comments on its shots. They see the frames, headings, action, camera and dialogue, and hear the track, with your later changes too."
      onClose={onClose}
    >
      <Form
        onSubmit={(text) =>
          create.mutate({ flowId, episodeId, title: text('title'), days: Number(text('days')) })
        }
      >
        <Input
          label="Title"
          name="title"
          required
          defaultValue={episode.title}
          hint="The client sees it."
          error={titleProblem}
        />
        <ExpiryChoice />
        <p className="text-[13px] text-muted">
          Revoke a link at any time under{' '}
          <Link href={paths.reviews(flowId)} className="link">
            Reviews
          </Link>
          .
        </p>
        {!titleProblem && <ErrorNotice error={create.error} />}
        <DialogActions>
          <Button type="submit" variant="primary" busy={create.isPending}>
            Make the link
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}

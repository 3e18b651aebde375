import { TriangleAlert } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button, LinkButton } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { countOf } from '@/lib/client/format';
import { useSession } from '@/lib/client/session';
import { useAction } from '@/lib/client/use-action';
import { useOperation } from '@/lib/client/use-operation';

/** Only while a banner shows, for the tab that another administrator's answer should reach. */
const POLL_MS = 5_000;

/** What a copied or restored studio holds back until an administrator confirms it. */
export function ConfirmationBanners(): ReactNode {
  const { data } = useOperation(
    'get_studio_status',
    {},
    {
      pollAfterMs: ({ heldJobs, restoredFrom }) => (heldJobs > 0 || restoredFrom ? POLL_MS : false),
    },
  );
  const { isAdministrator } = useSession().viewer;
  if (!data) return null;
  return (
    <>
      {data.restoredFrom && isAdministrator && (
        <Banner
          title="This studio was restored from a backup."
          text="Other people and all older keys are suspended until you confirm them."
        >
          <LinkButton size="small" href="/restored">
            Review access
          </LinkButton>
        </Banner>
      )}
      {data.heldJobs > 0 && (
        <Banner
          title="This studio is a copy."
          text={`It holds ${countOf(data.heldJobs, 'queued job')} that the original may also buy${isAdministrator ? '' : ', until an administrator confirms it'}. New work goes ahead.`}
        >
          {isAdministrator && <HeldJobActions heldJobs={data.heldJobs} />}
        </Banner>
      )}
    </>
  );
}

interface BannerProps {
  title: string;
  text: string;
  children: ReactNode;
}

function Banner({ title, text, children }: BannerProps): ReactNode {
  return (
    <section
      aria-label={title}
      className="flex min-h-12 flex-wrap items-center gap-x-6 gap-y-2 border-b border-warning/35 bg-warning/6 px-4 py-2.5 sm:px-6 print:hidden"
    >
      <p className="flex grow basis-72 gap-3">
        <TriangleAlert className="mt-0.5 size-4 shrink-0 text-warning" />
        <span>
          <strong className="font-semibold">{title}</strong> {text}
        </span>
      </p>
      {children && <div className="flex gap-2 max-sm:pl-7">{children}</div>}
    </section>
  );
}

function HeldJobActions({ heldJobs }: { heldJobs: number }): ReactNode {
  const [asked, setAsked] = useState<'send' | 'cancel'>();
  const confirm = useAction('confirm_studio', 'get_studio_status');
  const jobs = countOf(heldJobs, 'held job');
  const dialog = {
    progress: confirm,
    decline: 'Keep holding',
    onClose: () => setAsked(undefined),
    onConfirm: () => confirm.mutate({ only: 'queue', cancelHeldJobs: asked === 'cancel' }),
  };
  return (
    <>
      <Button size="small" onClick={() => setAsked('cancel')}>
        Cancel held jobs
      </Button>
      <Button size="small" onClick={() => setAsked('send')}>
        Confirm and send
      </Button>
      {asked === 'send' && (
        <ConfirmDialog
          {...dialog}
          variant="primary"
          title={`Send ${jobs}?`}
          consequence="Do this if the studio has moved here, and the original has not run since the copy was made. A job that both send is paid for twice."
          action="Send"
        />
      )}
      {asked === 'cancel' && (
        <ConfirmDialog
          {...dialog}
          title={`Cancel ${jobs}?`}
          consequence="Nothing is sent, and the credits come back. The original studio keeps its own queue."
          action={`Cancel ${countOf(heldJobs, 'job')}`}
        />
      )}
    </>
  );
}

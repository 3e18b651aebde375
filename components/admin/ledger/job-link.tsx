import type { ReactNode } from 'react';
import { Link } from '@/components/ui/link';
import { toastError } from '@/components/ui/notice';
import { call } from '@/lib/client/call';
import { paths } from '@/lib/client/paths';
import { useSession } from '@/lib/client/session';

const LINK_CLASS = 'text-left hover:text-accent-ink hover:underline';

interface JobLinkProps {
  jobId: string;
  title: string;
  workspaceId: string;
}

/** A job's page shows only in its own workspace. */
export function JobLink({ jobId, title, workspaceId }: JobLinkProps): ReactNode {
  const { viewer } = useSession();
  if (workspaceId === viewer.workspaceId) {
    return (
      <Link href={paths.job(jobId)} className={LINK_CLASS}>
        <bdi>{title}</bdi>
      </Link>
    );
  }
  // A full load, so that nothing cached from this workspace shows in that one.
  const open = (): void => location.assign(paths.job(jobId));
  return (
    <button
      type="button"
      title="Switches to its workspace"
      className={LINK_CLASS}
      onClick={() => call('switch_workspace', { workspaceId }).then(open, toastError)}
    >
      <bdi>{title}</bdi>
    </button>
  );
}

import type { ReactNode } from 'react';
import { host } from '@/app/host';
import { currentViewer } from '@/app/viewer';
import { ConfirmRestore } from '@/components/team/restore/confirm-restore';
import { LinkButton } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { StandalonePage } from '@/components/ui/standalone-page';
import { paths } from '@/lib/client/paths';

interface Props {
  searchParams: Promise<{ token?: string | string[] }>;
}

export default async function RestoredPage({ searchParams }: Props): Promise<ReactNode> {
  const token = String((await searchParams).token ?? '');
  const isAdministrator = (await currentViewer())?.isAdministrator;
  const state = await host().auth.restoreState(token, isAdministrator);
  if (state === 'confirmed') {
    return (
      <StandalonePage
        title="Nothing to confirm"
        lead="No restore awaits confirmation in this studio."
      >
        <LinkButton href={paths.home}>Open the studio</LinkButton>
      </StandalonePage>
    );
  }
  if (state === 'wrong_token') {
    return (
      <StandalonePage
        title="This link does not work"
        lead="Open the link that the studio printed in its terminal when it last started."
      >
        <Notice tone="info">
          Each start prints a new link and retires the one before. An administrator can also get in
          with <code className="text-xs whitespace-nowrap">flow-studio reset-password</code>.
        </Notice>
      </StandalonePage>
    );
  }
  return <ConfirmRestore access={state} token={isAdministrator ? undefined : token} />;
}

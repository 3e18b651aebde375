import type { ReactNode } from 'react';
import { host } from '@/app/host';
import { currentViewer } from '@/app/viewer';
import { InvitationScreen } from '@/components/team/account/invitation-screen';
import { LinkButton } from '@/components/ui/button';
import { StandalonePage } from '@/components/ui/standalone-page';
import { paths } from '@/lib/client/paths';

interface Props {
  searchParams: Promise<{ token?: string | string[] }>;
}

export default async function InvitePage({ searchParams }: Props): Promise<ReactNode> {
  const token = String((await searchParams).token ?? '');
  const [offer, viewer] = await Promise.all([host().auth.invitation(token), currentViewer()]);
  if (!offer) {
    return (
      <StandalonePage
        title="This invitation no longer works"
        lead="It has expired, was withdrawn or has been used. If you have not joined yet, ask whoever invited you for a new link."
      >
        <LinkButton href={viewer ? paths.home : paths.signIn()}>
          {viewer ? 'Open the studio' : 'Sign in'}
        </LinkButton>
      </StandalonePage>
    );
  }
  return (
    <InvitationScreen
      token={token}
      offer={offer}
      provider={host().auth.oidc?.name}
      signedInAs={viewer?.email}
    />
  );
}

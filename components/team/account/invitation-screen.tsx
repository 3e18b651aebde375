import type { ReactNode } from 'react';
import { Notice } from '@/components/ui/notice';
import { StandalonePage } from '@/components/ui/standalone-page';
import type { InvitationOffer } from '@/lib/accounts/invitations';
import { isolate } from '@/lib/client/format';
import { paths } from '@/lib/client/paths';
import { ROLE_WORDS } from '@/lib/client/role-words';
import { JoinForm } from './join-form';
import { ProviderButton } from './provider-button';

interface InvitationScreenProps {
  token: string;
  offer: InvitationOffer;
  /** The name of the OIDC provider, if there is one. */
  provider: string | undefined;
  signedInAs: string | undefined;
}

export function InvitationScreen({
  token,
  offer,
  provider,
  signedInAs,
}: InvitationScreenProps): ReactNode {
  const { email, role, workspaceName, needsProvider } = offer;
  const { noun, can } = ROLE_WORDS[role];
  return (
    <StandalonePage
      title={`Join ${isolate(workspaceName)}`}
      lead={`${email} is invited as ${noun}, who ${can}.`}
    >
      {signedInAs && signedInAs !== email && (
        <div className="mb-5">
          <Notice tone="info">
            This browser is signed in as {signedInAs}. Joining signs that account out here.
          </Notice>
        </div>
      )}
      {provider && (
        <ProviderButton provider={provider} next={paths.home} orPassword={!needsProvider} />
      )}
      {!needsProvider && <JoinForm token={token} offer={offer} />}
      {needsProvider && !provider && (
        <Notice tone="warning">
          This account has no password, and the studio no longer uses single sign-on. Ask an
          administrator to reset your password, then open this link again.
        </Notice>
      )}
    </StandalonePage>
  );
}

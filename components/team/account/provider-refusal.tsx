import type { ReactNode } from 'react';
import { Notice } from '@/components/ui/notice';
import type { OidcRefusal } from '@/lib/accounts/oidc';
import { SUSPENDED } from '@/lib/client/sign-in-words';

/** Why the provider's sign-in ended on the sign-in page. Any other code is next-auth's. */
export function ProviderRefusal({ provider, code }: { provider: string; code: string }): ReactNode {
  const reasons: Record<OidcRefusal, string> = {
    uninvited:
      'That address has not been invited to this studio, its invitation has expired, or it was removed. Ask an owner of the workspace to invite the address that you signed in with.',
    unverified: `Your e-mail address has not been verified with ${provider}. Verify it there and try again, or ask an administrator.`,
    suspended: SUSPENDED,
    other_identity: `That address and that account with ${provider} are not the pair that first signed in here. Use the same account as before, or ask an administrator.`,
  };
  return (
    <div className="mb-5">
      <Notice tone="danger">
        {new Map(Object.entries(reasons)).get(code) ??
          `Signing in with ${provider} did not finish. Try again, and tell an administrator if it keeps happening.`}
      </Notice>
    </div>
  );
}

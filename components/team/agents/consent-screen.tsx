import type { ReactNode } from 'react';
import { StandalonePage } from '@/components/ui/standalone-page';
import type { Viewer } from '@/lib/accounts/sessions';
import { isolate } from '@/lib/client/format';
import type { ConnectionRequest } from '@/lib/oauth/consent.contract';
import { ConsentForm } from './consent-form';
import { destinationOf } from './destination';

interface ConsentScreenProps {
  request: ConnectionRequest;
  viewer: Viewer;
}

export function ConsentScreen({ request, viewer }: ConsentScreenProps): ReactNode {
  const { clientName, publisher, redirectUri } = request;
  const { userId, workspaceId, email } = viewer;
  const { host, isLocal } = destinationOf(redirectUri);
  return (
    <StandalonePage
      title={`Connect ${isolate(clientName)}?`}
      lead={`It will work in the studio for ${email}, until you disconnect it on the Agents page.`}
    >
      <div className="mb-5 rounded-lg border bg-panel p-3 text-[13px] leading-5">
        <p className="text-muted">Access goes to {isLocal && 'a program on this computer, at'}</p>
        <p className="font-mono text-sm font-medium break-all">{host}</p>
        <p className="mt-2 wrap-anywhere text-muted">
          {publisher ? `Its name comes from ${publisher}.` : 'Any agent can give itself any name.'}{' '}
          Allow it only if you have just asked it to connect, and expect this address.
        </p>
      </div>
      <ConsentForm request={request} viewer={{ userId, workspaceId }} />
    </StandalonePage>
  );
}

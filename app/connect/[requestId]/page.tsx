import { headers } from 'next/headers';
import { redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import { host } from '@/app/host';
import { currentViewer } from '@/app/viewer';
import { ConsentScreen } from '@/components/team/agents/consent-screen';
import { LinkButton } from '@/components/ui/button';
import { StandalonePage } from '@/components/ui/standalone-page';
import { paths } from '@/lib/client/paths';

interface Props {
  params: Promise<{ requestId: string }>;
}

export default async function ConnectPage({ params }: Props): Promise<ReactNode> {
  const { requestId } = await params;
  const viewer = await currentViewer();
  if (!viewer) redirect(paths.signIn(paths.connect(requestId)));
  const request = await host().auth.connectionRequest(requestId, viewer, await headers());
  if (request) return <ConsentScreen request={request} viewer={viewer} />;
  return (
    <StandalonePage
      title="This request is no longer open"
      lead="It has been answered, has expired or began in another browser. If your agent is not connected yet, connect again from there."
    >
      <LinkButton href={paths.agents}>See your agents</LinkButton>
    </StandalonePage>
  );
}

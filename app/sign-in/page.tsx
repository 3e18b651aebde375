import { redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import { host } from '@/app/host';
import { currentViewer } from '@/app/viewer';
import { ProviderButton } from '@/components/team/account/provider-button';
import { ProviderRefusal } from '@/components/team/account/provider-refusal';
import { SetUpDirections } from '@/components/team/account/set-up-directions';
import { SignInForm } from '@/components/team/account/sign-in-form';
import { SuspensionNotice } from '@/components/team/restore/suspension-notice';
import { StandalonePage } from '@/components/ui/standalone-page';
import { localPath } from '@/lib/client/paths';

interface Props {
  searchParams: Promise<{ next?: string | string[]; error?: string | string[] }>;
}

export default async function SignInPage({ searchParams }: Props): Promise<ReactNode> {
  const { next: wanted, error } = await searchParams;
  const next = localPath(wanted);
  const provider = host().auth.oidc?.name;
  const isRefused = provider !== undefined && error !== undefined;
  // A signed-in person who follows an invitation can be refused too, and must see why.
  if (!isRefused && (await currentViewer())) redirect(next);
  if ((await host().auth.setUpState('')) !== 'done') {
    return <SetUpDirections title="This studio is not set up yet" />;
  }
  const isSuspended = (await host().auth.restoreState('')) !== 'confirmed';
  return (
    <StandalonePage title="Sign in" lead="Your series are waiting.">
      {isSuspended && <SuspensionNotice />}
      {isRefused && <ProviderRefusal provider={provider} code={String(error)} />}
      {provider && <ProviderButton provider={provider} next={next} orPassword />}
      <SignInForm next={next} />
    </StandalonePage>
  );
}

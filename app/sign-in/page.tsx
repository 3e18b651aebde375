import { redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import { host } from '@/app/host';
import { currentViewer } from '@/app/viewer';
import { Doorway } from '@/components/account/doorway';
import { SetUpDirections } from '@/components/account/set-up-directions';
import { SignInForm } from '@/components/account/sign-in-form';
import { localPath } from '@/lib/client/paths';

interface Props {
  searchParams: Promise<{ next?: string | string[] }>;
}

export default async function SignInPage({ searchParams }: Props): Promise<ReactNode> {
  const next = localPath((await searchParams).next);
  if (await currentViewer()) redirect(next);
  if ((await host().auth.setUpState('')) !== 'done') {
    return <SetUpDirections title="This studio is not set up yet" />;
  }
  return (
    <Doorway title="Sign in" lead="Your series are waiting.">
      <SignInForm next={next} />
    </Doorway>
  );
}

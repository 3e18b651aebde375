import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { host } from '@/app/host';
import { SetUpDirections } from '@/components/team/account/set-up-directions';
import { SetUpForm } from '@/components/team/account/set-up-form';
import { StandalonePage } from '@/components/ui/standalone-page';

interface Props {
  searchParams: Promise<{ token?: string | string[] }>;
}

export default async function SetUpPage({ searchParams }: Props): Promise<ReactNode> {
  const token = String((await searchParams).token ?? '');
  const state = await host().auth.setUpState(token);
  if (state === 'done') notFound();
  if (state === 'wrong_token') return <SetUpDirections title="This set-up link does not work" />;
  return (
    <StandalonePage
      title="Set up your studio"
      lead="Make the administrator’s account. It manages credits and the keys for agents."
    >
      <SetUpForm token={token} models={await host().auth.defaultChoices()} />
    </StandalonePage>
  );
}

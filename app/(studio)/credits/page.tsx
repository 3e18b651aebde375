import type { ReactNode } from 'react';
import { Linked } from '@/app/linked';
import { requireViewer } from '@/app/viewer';
import { CreditsScreen } from '@/components/billing/credits/credits-screen';
import { paths } from '@/lib/client/paths';

interface Props {
  searchParams: Promise<Record<string, string | undefined>>;
}

export default async function CreditsPage({ searchParams }: Props): Promise<ReactNode> {
  const { workspaceId } = await searchParams;
  await requireViewer(paths.creditsOf(workspaceId));
  return (
    <Linked to={workspaceId ? { workspaceId } : undefined}>
      <CreditsScreen />
    </Linked>
  );
}

import type { ReactNode } from 'react';
import { requireViewer } from '@/app/viewer';
import { CreditsScreen } from '@/components/credits/credits-screen';
import { paths } from '@/lib/client/paths';

export default async function CreditsPage(): Promise<ReactNode> {
  await requireViewer(paths.credits);
  return <CreditsScreen />;
}

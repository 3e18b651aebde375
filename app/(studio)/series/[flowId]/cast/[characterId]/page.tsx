import type { ReactNode } from 'react';
import { requireViewer } from '@/app/viewer';
import { CharacterScreen } from '@/components/character/character-screen';
import { paths } from '@/lib/client/paths';

interface Props {
  params: Promise<{ flowId: string; characterId: string }>;
}

export default async function CharacterPage({ params }: Props): Promise<ReactNode> {
  const { flowId, characterId } = await params;
  await requireViewer(paths.character(flowId, characterId));
  return <CharacterScreen flowId={flowId} characterId={characterId} />;
}

import type { ReactNode } from 'react';
import { requireViewer } from '@/app/viewer';
import { UploadScreen } from '@/components/upload/upload-screen';
import { paths } from '@/lib/client/paths';

interface Props {
  searchParams: Promise<Record<string, string | undefined>>;
}

export default async function UploadPage({ searchParams }: Props): Promise<ReactNode> {
  const { workspaceId, seriesId, subject } = await searchParams;
  const link = { workspaceId, seriesId, subject };
  await requireViewer(paths.upload(link));
  return <UploadScreen link={link} />;
}

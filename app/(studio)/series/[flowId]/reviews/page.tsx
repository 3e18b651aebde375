import type { ReactNode } from 'react';
import { requireViewer } from '@/app/viewer';
import { ReviewsScreen } from '@/components/reviews/reviews-screen';
import { paths } from '@/lib/client/paths';

interface Props {
  params: Promise<{ flowId: string }>;
}

export default async function ReviewsPage({ params }: Props): Promise<ReactNode> {
  const { flowId } = await params;
  await requireViewer(paths.reviews(flowId));
  return <ReviewsScreen flowId={flowId} />;
}

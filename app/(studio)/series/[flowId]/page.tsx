import { redirect } from 'next/navigation';
import { paths } from '@/lib/client/paths';

interface Props {
  params: Promise<{ flowId: string }>;
}

export default async function SeriesPage({ params }: Props): Promise<never> {
  redirect(paths.cast((await params).flowId));
}

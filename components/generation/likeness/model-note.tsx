import type { ReactNode } from 'react';
import { Link } from '@/components/ui/link';
import { paths } from '@/lib/client/paths';
import { useSession } from '@/lib/client/session';
import { useOperation } from '@/lib/client/use-operation';

/** Says why pictures have no marks, in a studio without the likeness model. */
export function LikenessModelNote(): ReactNode {
  const { isAdministrator } = useSession().viewer;
  const { data } = useOperation('list_local_models', {});
  const status = data?.models.find(({ name }) => name === 'likeness')?.status;
  if (!status || status === 'ready') return null;
  return (
    <p className="text-[13px] text-muted">
      {status === 'downloading' ? (
        'The likeness model is being installed. Marks follow when it is ready.'
      ) : (
        <>
          Likeness is not measured here.{' '}
          {isAdministrator ? (
            <Link href={paths.localModels} className="link">
              Install the free model
            </Link>
          ) : (
            'An administrator can install the free model.'
          )}
        </>
      )}
    </p>
  );
}

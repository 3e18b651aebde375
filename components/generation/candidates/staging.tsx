import type { ReactNode } from 'react';
import { useCanEdit } from '@/lib/client/session';
import type { AnySitting } from '@/lib/client/sittings';
import { GenerateBar } from '../generate-bar';
import { Candidates } from './candidates';

/** Where pictures are bought and chosen among. */
export function Staging({ sitting }: { sitting: AnySitting }): ReactNode {
  return (
    <>
      {useCanEdit() ? (
        <GenerateBar sitting={sitting} />
      ) : (
        <h2 className="text-base font-semibold">Candidates</h2>
      )}
      <Candidates sitting={sitting} />
    </>
  );
}

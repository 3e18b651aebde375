import type { ReactNode } from 'react';
import type { DrawTarget } from '@/lib/client/draw-target';
import { useCanEdit } from '@/lib/client/session';
import { GenerateBar } from '../generate-bar';
import { Candidates } from './candidates';

/** Where pictures are bought and chosen among. */
export function CandidatePanel({ target }: { target: DrawTarget }): ReactNode {
  return (
    <>
      {useCanEdit() ? (
        <GenerateBar target={target} />
      ) : (
        <h2 className="text-base font-semibold">Candidates</h2>
      )}
      <Candidates target={target} />
    </>
  );
}

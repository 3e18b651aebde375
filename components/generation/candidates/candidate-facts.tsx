import type { ReactNode } from 'react';
import { Age } from '@/components/ui/age';
import { Fact, Facts } from '@/components/ui/facts';
import { Link } from '@/components/ui/link';
import { lookLabel } from '@/lib/client/designs';
import { countOf } from '@/lib/client/format';
import { paths } from '@/lib/client/paths';
import { useCatalog } from '@/lib/client/use-catalog';
import type { Candidate } from '@/lib/generation/candidate.contract';
import { UseNotes } from '../reference-notes';
import { SentPictures } from '../sent-pictures';
import type { Viewing } from './use-viewing';

export function CandidateFacts({
  viewing,
  candidate,
}: {
  viewing: Viewing;
  candidate: Candidate;
}): ReactNode {
  const { labelOf } = useCatalog();
  const { image, model, priceCredits, jobId, parents, prompt, references } = candidate;
  return (
    <>
      <Facts>
        {model && <Fact name="Model">{labelOf(model)}</Fact>}
        {candidate.fileName && (
          <Fact name="Uploaded as">
            <bdi>{candidate.fileName}</bdi>
          </Fact>
        )}
        {jobId && priceCredits !== undefined && (
          <Fact name="Price">
            <Link href={paths.job(jobId)} title="See its job" className="link">
              {countOf(priceCredits, 'credit')}
            </Link>
          </Fact>
        )}
        {!jobId && priceCredits !== undefined && (
          <Fact name="Price">{countOf(priceCredits, 'credit')}, paid before it was imported</Fact>
        )}
        <Fact name="Size">
          {image.width} × {image.height}
        </Fact>
        <Fact name="Added">
          <Age time={candidate.createdAt} />
        </Fact>
        {parents.length > 0 && (
          <Fact name="Drawn from">
            {parents.map(({ uri, number, subject }) => {
              const listed = viewing.candidates.find((one) => one.image.uri === uri);
              const look = lookLabel(subject);
              const label =
                look === lookLabel(candidate.subject)
                  ? `Option ${number}`
                  : `${look || 'Everyday'}, option ${number}`;
              return listed ? (
                <button
                  key={uri}
                  className="block min-h-6 link"
                  onClick={() => viewing.show(listed)}
                >
                  {label}
                </button>
              ) : (
                <p key={uri}>{label}</p>
              );
            })}
          </Fact>
        )}
      </Facts>
      {references && references.length > 0 && (
        <section className="flex flex-col gap-1.5">
          <h3 className="font-medium">Pictures sent</h3>
          <SentPictures references={references} />
          <UseNotes references={references} />
        </section>
      )}
      {prompt && (
        <section>
          <h3 className="mb-1.5 font-medium">Prompt</h3>
          <p dir="auto" className="text-[13px] leading-5 whitespace-pre-wrap text-muted">
            {prompt}
          </p>
        </section>
      )}
    </>
  );
}

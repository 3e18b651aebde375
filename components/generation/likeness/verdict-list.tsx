import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Picture } from '@/components/ui/picture';
import type { Request } from '@/lib/client/edits/edit';
import { useEdits } from '@/lib/client/edits/use-edits';
import { isolate } from '@/lib/client/format';
import { useCanEdit } from '@/lib/client/session';
import type { Candidate, Likeness } from '@/lib/generation/candidate.contract';
import type { Pinned, Viewing } from '../candidates/use-viewing';
import { VERDICT_MARKS } from './likeness-chip';

type Ruling = 'on_model' | 'drifted' | 'measured';

/** An overruling makes no version, so undo sends the ruling that stood before. */
function useOverrule({ image: { uri }, subject }: Candidate, one: Likeness): (to: Ruling) => void {
  const edits = useEdits();
  const { flowId } = edits.history;
  const requestOf = (verdict: Ruling): Request => ({
    operation: 'overrule_likeness',
    input: { seriesId: flowId, verdicts: [{ uri, name: one.characterId, verdict }] },
  });
  const before = one.overruled && one.verdict !== 'unsure' ? one.verdict : 'measured';
  return (to) => {
    const name = isolate(one.name);
    const says =
      to === 'measured'
        ? `Went back to the measured verdict on ${name}`
        : `Marked ${name} as ${VERDICT_MARKS[to].label.toLowerCase()}`;
    const about = subject.id ? [subject.id] : [];
    edits.send({ flowId }, requestOf(to), { says, about, back: requestOf(before) });
  };
}

function RulingButtons({ candidate, one }: { candidate: Candidate; one: Likeness }): ReactNode {
  const overrule = useOverrule(candidate, one);
  const rulings: Ruling[] = one.overruled
    ? ['measured']
    : (['on_model', 'drifted'] as const).filter((verdict) => verdict !== one.verdict);
  return (
    <div className="mt-1.5 flex flex-wrap gap-1">
      {rulings.map((ruling, index) => (
        // By place, so that the button which takes a pressed one's place keeps the focus.
        <Button key={index} size="small" onClick={() => overrule(ruling)}>
          {ruling === 'measured'
            ? 'Use the measured verdict'
            : `Mark ${VERDICT_MARKS[ruling].label.toLowerCase()}`}
        </Button>
      ))}
    </div>
  );
}

/** Stepping on to a picture in another outfit brings that outfit's reference along. */
function referenceOf({ characterId, name, referenceUri }: Likeness): (shown: Candidate) => Pinned {
  return ({ likeness }) => ({
    uri: likeness?.find((one) => one.characterId === characterId)?.referenceUri ?? referenceUri,
    label: `The reference of ${isolate(name)}`,
  });
}

interface VerdictListProps {
  candidate: Candidate;
  viewing: Pick<Viewing, 'compareWith'>;
}

/** The verdict on each character of the enlarged picture, beside what it was compared with. */
export function VerdictList({ candidate, viewing }: VerdictListProps): ReactNode {
  const canOverrule = useCanEdit();
  const { likeness, image } = candidate;
  if (!likeness) return null;
  return (
    <section aria-label="Likeness" className="flex flex-col gap-3">
      <h3 className="font-medium">Likeness</h3>
      {likeness.map((one) => {
        const { characterId, name, verdict, score, reason, overruled, referenceUri } = one;
        const { Icon, label } = VERDICT_MARKS[verdict];
        const isReference = referenceUri === image.uri;
        return (
          <div key={characterId} role="group" aria-label={name} className="flex items-start gap-3">
            <button
              aria-label={`Compare with the reference of ${name}`}
              title="Compare with the reference"
              className="shrink-0 cursor-zoom-in overflow-hidden rounded-lg border"
              onClick={() => viewing.compareWith(candidate, referenceOf(one))}
            >
              <Picture uri={referenceUri} alt="" width={160} className="size-20 bg-well" />
            </button>
            <div className="min-w-0 flex-1 text-[13px] leading-5">
              <p className="flex items-center justify-between gap-2 font-medium">
                <bdi className="truncate">{name}</bdi>
                <span
                  className={clsx(
                    'flex shrink-0 items-center gap-1',
                    verdict === 'drifted' && 'text-warning',
                  )}
                >
                  <Icon className="size-3.5" /> {label}
                </span>
              </p>
              <p className="text-muted">
                {isReference ? 'This is the reference.' : `Score ${score.toFixed(2)}.`} {reason}
                {overruled &&
                  `Set by ${isolate(overruled.by)}. Measured: ${VERDICT_MARKS[overruled.measured].label.toLowerCase()}.`}
              </p>
              {canOverrule && !isReference && <RulingButtons candidate={candidate} one={one} />}
            </div>
          </div>
        );
      })}
    </section>
  );
}

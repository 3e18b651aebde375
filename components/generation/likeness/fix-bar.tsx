import type { ReactNode } from 'react';
import { countOf, formatNumber } from '@/lib/client/format';
import { MAX_FIXES } from '@/lib/rules/limits';
import type { Flow } from '@/lib/series/flow.contract';
import { ModelMenu } from '../model-menu';
import { FixButton, FixNotes } from './fix-button';
import { useFixes, type Fixes, type PictureToFix } from './use-fixes';

type Quote = NonNullable<Fixes['quotes']>[number];

function whyLeftOut({ obstacle, openJobId, fixUri }: Quote): string | undefined {
  if (openJobId) return 'A fix is being drawn.';
  return fixUri ? 'A fix has arrived already.' : obstacle?.message;
}

/** More would cover the pictures. */
const MAX_REASONS = 3;

/** Counts each reason, so that the button's number never differs from the selection's unexplained. */
function LeftOut({ quotes, beyondLimit }: { quotes: Quote[]; beyondLimit: number }): ReactNode {
  const counts = new Map<string, number>();
  if (beyondLimit > 0) counts.set(`At most ${MAX_FIXES} are fixed at once.`, beyondLimit);
  for (const reason of quotes.flatMap((quote) => whyLeftOut(quote) ?? []))
    counts.set(reason, (counts.get(reason) ?? 0) + 1);
  const reasons = [...counts];
  const others = reasons.splice(MAX_REASONS).reduce((sum, [, count]) => sum + count, 0);
  if (others > 0) reasons.push(['Open each to see why.', others]);
  return reasons.map(([reason, count]) => (
    <p key={reason} className="text-[13px] text-muted">
      {formatNumber(count)} left out. {reason}
    </p>
  ));
}

interface FixBarProps {
  flow: Flow;
  pictures: PictureToFix[];
  /** What the pictures are, after their number. */
  noun?: string;
  onBought?: () => void;
  /** Further buttons. */
  children?: ReactNode;
}

/** Stays at the foot of a list, with the one price of fixing some of its pictures. */
export function FixBar({ flow, pictures, noun, onBought, children }: FixBarProps): ReactNode {
  const fixes = useFixes(flow, pictures.slice(0, MAX_FIXES));
  const { quotes = [] } = fixes;
  const offered = quotes.filter((quote) => !whyLeftOut(quote));
  return (
    <section
      aria-label="Fix to model"
      // On a phone it would cover a third of the screen, so it stands above the list.
      className="bottom-3 z-10 flex flex-col gap-1.5 card p-3 max-sm:order-first sm:sticky sm:shadow-lg"
    >
      <div className="flex flex-wrap items-center justify-end gap-2">
        <p role="status" className="mr-auto font-medium">
          {noun ? countOf(pictures.length, noun) : `${formatNumber(pictures.length)} selected`}
        </p>
        {children}
        <ModelMenu drawing={fixes.drawing} />
        <FixButton {...{ fixes, offered, onBought }}>
          Fix {offered.length > 1 && `${offered.length} `}to model
        </FixButton>
      </div>
      <LeftOut quotes={quotes} beyondLimit={pictures.length - MAX_FIXES} />
      <FixNotes {...{ fixes, offered }} />
    </section>
  );
}

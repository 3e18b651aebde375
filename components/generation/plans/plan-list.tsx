import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button, IconButton } from '@/components/ui/button';
import { Link } from '@/components/ui/link';
import { Picture } from '@/components/ui/picture';
import { Skeleton } from '@/components/ui/skeleton';
import type { Subject } from '@/lib/assets/image.contract';
import { findLook, lookLabel, subjectLabel } from '@/lib/client/designs';
import { episodeKey } from '@/lib/client/episodes/cache-episode';
import { countOf, formatNumber } from '@/lib/client/format';
import { paths } from '@/lib/client/paths';
import { useSession } from '@/lib/client/session';
import type { Episode } from '@/lib/series/episodes/episode.contract';
import type { Flow } from '@/lib/series/flow.contract';
import { PromptText } from '../prompt-text';
import { SentPictures } from '../sent-pictures';
import { LeaveOutButton } from './leave-out-button';
import type { Plan } from './use-plan';

/** An episode's plan can have thousands of rows, which would be slow to open. */
const FIRST_ROWS = 100;

interface PlanListProps {
  flow: Flow;
  episodeId?: string;
  plan: Plan;
  /** Asks for a plan that has its prompts. */
  onOpenPrompt: () => void;
}

/**
 * Returns the text that a picture is drawn from. The board behind the dialog has cached its
 * episode.
 */
function useWords(flow: Flow, episodeId = ''): (subject: Subject) => string | undefined {
  const { client } = useSession();
  const episode = client.getQueryData<Episode>(episodeKey({ seriesId: flow.flowId, episodeId }));
  const shots = new Map(
    episode?.scenes.flatMap((scene) => scene.shots.map((one) => [one.id, one])),
  );
  return (subject) => {
    const shot = shots.get(subject.id ?? '');
    if (shot) return shot.action || shot.dialogue;
    const look = findLook(flow, subject);
    return look?.outfitDescription || look?.design.visualDescription;
  };
}

export function PlanList({ flow, episodeId, plan, onOpenPrompt }: PlanListProps): ReactNode {
  const { flowId } = flow;
  const wordsOf = useWords(flow, episodeId);
  const [limit, setLimit] = useState(FIRST_ROWS);
  const showAll = ({ length }: unknown[]): ReactNode =>
    length > limit && (
      <Button size="small" className="mb-3" onClick={() => setLimit(Infinity)}>
        Show all {formatNumber(length)}
      </Button>
    );
  return (
    <div
      role="region"
      aria-label="What it draws and skips"
      tabIndex={0}
      className="max-h-[45dvh] overflow-y-auto rounded-lg border px-3 text-[13px]"
    >
      {plan.items.length === 0 && <p className="py-3 text-muted">There is nothing to draw.</p>}
      <ul className="divide-y">
        {plan.items.slice(0, limit).map((item) => (
          <ItemRow
            key={JSON.stringify(item.subject)}
            {...{ flowId, item, onOpenPrompt }}
            note={item.outdated ?? wordsOf(item.subject)}
          />
        ))}
      </ul>
      {showAll(plan.items)}
      {plan.skipped.length > 0 && <h3 className="border-t pt-3 font-semibold">Skipped</h3>}
      <ul className="divide-y">
        {plan.skipped.slice(0, limit).map(({ subject, reason, leftOut }, index) => (
          <Row key={index} flowId={flowId} subject={subject} note={reason}>
            {leftOut && episodeId && (
              <LeaveOutButton flowId={flowId} subject={subject} leftOut={leftOut} />
            )}
          </Row>
        ))}
      </ul>
      {showAll(plan.skipped)}
    </div>
  );
}

interface ItemRowProps extends Pick<PlanListProps, 'onOpenPrompt'> {
  flowId: string;
  item: Plan['items'][number];
  note?: string;
}

function ItemRow({ flowId, item, note, onOpenPrompt }: ItemRowProps): ReactNode {
  const { subject, prompt, references, leftOut, priceCredits } = item;
  const [isOpen, setOpen] = useState(false);
  const below = (
    <>
      {leftOut && <p className="text-warning">Drawn without the earlier frame.</p>}
      {isOpen && (
        <div className="mt-2 flex flex-col gap-2">
          {prompt === undefined ? <Skeleton block="h-32" /> : <PromptText prompt={prompt} />}
          {references.length > 0 && <SentPictures references={references} />}
        </div>
      )}
    </>
  );
  return (
    <Row {...{ flowId, subject, note, below }}>
      <span className="flex max-w-2/5 flex-wrap justify-end gap-1 max-sm:max-w-18">
        {references.map(({ uri, label }) => (
          <Picture
            key={uri}
            uri={uri}
            alt={`Sent along: ${label}`}
            width={160}
            crop
            className="size-8 rounded-md border"
          />
        ))}
      </span>
      <span className="shrink-0 tabular-nums">{countOf(priceCredits, 'credit')}</span>
      <IconButton
        label={`The prompt of ${subjectLabel(subject)}`}
        icon={ChevronRight}
        aria-expanded={isOpen}
        className={clsx('-mx-2', isOpen && '[&_svg]:rotate-90')}
        onClick={() => {
          setOpen(!isOpen);
          onOpenPrompt();
        }}
      />
    </Row>
  );
}

function Row({
  flowId,
  subject,
  note,
  below,
  children,
}: {
  flowId: string;
  subject: Subject;
  note?: string;
  below?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  const look = lookLabel(subject);
  return (
    <li className="py-2">
      <div className="flex items-center gap-3">
        <div className="min-w-0 flex-1">
          <p className="font-medium">
            {subject.episodeId ? (
              <Link
                href={paths.episode(flowId, subject.episodeId, { shot: subject.id })}
                className="link"
              >
                <bdi>{subject.name}</bdi>
              </Link>
            ) : (
              <bdi>{subject.name}</bdi>
            )}
            {look && <span className="font-normal text-muted"> · {look}</span>}
          </p>
          <p dir="auto" className="line-clamp-3 text-muted">
            {note}
          </p>
        </div>
        {children}
      </div>
      {below}
    </li>
  );
}

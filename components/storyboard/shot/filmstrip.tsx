import clsx from 'clsx';
import { useLayoutEffect, useRef, type ReactNode } from 'react';
import type { TimedShot } from '@/lib/rules/episodes/timeline';
import { shotLink } from '../board/address';
import { Frame } from './frame';

/** The shots on each side of the open one: more than enough to fill a wide screen. */
const NEIGHBOURS = 20;

interface FilmstripProps {
  timeline: TimedShot[];
  index: number;
}

/** The shots around the open one. */
export function Filmstrip({ timeline, index }: FilmstripProps): ReactNode {
  const strip = useRef<HTMLOListElement>(null);
  const shown = timeline.slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS + 1);
  useLayoutEffect(() => {
    const list = strip.current;
    const open = list?.querySelector<HTMLElement>('[aria-current]');
    if (list && open) list.scrollLeft = open.offsetLeft - (list.clientWidth - open.offsetWidth) / 2;
  }, [index]);
  return (
    <nav aria-label="Shots" className="min-w-0 border-b bg-panel">
      <ol
        ref={strip}
        className="relative flex h-13.75 [scrollbar-width:none] items-center gap-2.5 overflow-x-auto px-4"
      >
        {shown.map(({ scene, shot, number }, place) => {
          const isOpen = shot === timeline[index]?.shot;
          return (
            <li
              key={shot.id}
              className={clsx(
                'shrink-0',
                place > 0 && scene.shots[0] === shot && 'border-l border-edge pl-2.5',
              )}
            >
              <a
                {...shotLink(shot.id, 'replace')}
                title={shot.action || shot.dialogue}
                aria-current={isOpen || undefined}
                tabIndex={isOpen ? undefined : -1}
                className={clsx(
                  'flex items-center gap-1.5 rounded-md text-xs tabular-nums',
                  isOpen ? 'font-semibold' : 'text-muted hover:text-ink',
                )}
              >
                <Frame
                  shot={shot}
                  width={160}
                  className={clsx(
                    'aspect-(--frame) h-9.5 rounded-md',
                    isOpen && 'ring-2 ring-accent ring-offset-1 ring-offset-panel',
                  )}
                />
                <span className="flex items-center gap-1 whitespace-nowrap">
                  <span className="sr-only">Shot </span>
                  {number}
                  {shot.frameStatus === 'outdated' && (
                    <span
                      role="img"
                      aria-label="Outdated"
                      title="Outdated"
                      className="size-1.5 rounded-full bg-warning"
                    />
                  )}
                </span>
              </a>
            </li>
          );
        })}
      </ol>
    </nav>
  );
}

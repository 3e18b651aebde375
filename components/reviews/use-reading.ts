import { useEffect, useEffectEvent, useState } from 'react';

/** A comment that a scrub or a quick cut only flashes past has not been read. */
const GLANCE_MS = 700;

/** Marks these replies as read, and returns those that were unread when this visit began. */
export function useReading(
  shown: { sequence: number; unread: boolean }[],
  markRead: (sequences: number[]) => void,
): number[] {
  const [fresh, setFresh] = useState<number[]>([]);
  const unread = shown.filter((one) => one.unread).map(({ sequence }) => sequence);
  if (unread.some((sequence) => !fresh.includes(sequence))) setFresh([...fresh, ...unread]);
  const mark = useEffectEvent(() => markRead(unread));
  const key = unread.join();
  useEffect(() => {
    const timer = key ? setTimeout(() => mark(), GLANCE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [key]);
  return fresh;
}

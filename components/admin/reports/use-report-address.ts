import { usePathname, useSearchParams } from 'next/navigation';
import { filtered, type Filters } from '@/lib/client/paths';
import { useNow } from '@/lib/client/use-now';
import { calendarIn, isTimeZone } from '@/lib/rules/calendar';

/** Reports poll, because events cover only the open workspace and a report may cover them all. */
export const REPORT_POLLING = { pollAfterMs: (): number => 20_000 };

const MINUTE_MS = 60_000;

export interface ReportAddress {
  chosen: Filters;
  change: (filters: Filters) => void;
  /** The time zone in the address, or else the browser's. */
  timeZone: string;
  today: string;
}

/** A report's choices live in the address, so a view can be shared and Back undoes a choice. */
export function useReportAddress(): ReportAddress {
  const pathname = usePathname();
  const chosen: Filters = Object.fromEntries([...useSearchParams()].filter(([, value]) => value));
  const timeZone =
    chosen.timeZone && isTimeZone(chosen.timeZone)
      ? chosen.timeZone
      : Intl.DateTimeFormat().resolvedOptions().timeZone;
  return {
    chosen,
    change: (filters) => history.pushState(null, '', filtered(pathname, { ...chosen, ...filters })),
    timeZone,
    today: calendarIn(timeZone).dayAt(useNow(MINUTE_MS)),
  };
}

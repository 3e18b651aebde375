import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '@/components/ui/button';
import { COMPACT_CONTROL_CLASS } from '@/components/ui/field';
import { Filter } from '@/components/ui/filter';
import { addMonths } from '@/lib/rules/calendar';
import { useReportAddress } from '../reports/use-report-address';
import { formatMonth } from '../reports/words';

const LISTED_MONTHS = 24;

export function MonthChoice({ month }: { month: string }): ReactNode {
  const { change, today } = useReportAddress();
  const latest = today.slice(0, 7);
  const months = Array.from({ length: LISTED_MONTHS }, (_, age) => addMonths(latest, -age));
  return (
    <div className="flex gap-0.5">
      <IconButton
        label="Previous month"
        data-repeats
        icon={ChevronLeft}
        onClick={() => change({ month: addMonths(month, -1) })}
      />
      <Filter
        name="Month"
        other={formatMonth(month)}
        choices={months.map((value) => ({ value, label: formatMonth(value) }))}
        value={month}
        onChange={(next) => change({ month: next })}
      />
      <IconButton
        label="Next month"
        data-repeats
        icon={ChevronRight}
        disabled={month >= latest}
        onClick={() => change({ month: addMonths(month, 1) })}
      />
    </div>
  );
}

export function TimeZoneChoice(): ReactNode {
  const { change, timeZone } = useReportAddress();
  const zones = new Set(['UTC', ...[timeZone, ...Intl.supportedValuesOf('timeZone')].sort()]);
  return (
    <select
      aria-label="Time zone"
      className={COMPACT_CONTROL_CLASS}
      value={timeZone}
      onChange={(event) => change({ timeZone: event.target.value })}
    >
      {[...zones].map((zone) => (
        <option key={zone}>{zone}</option>
      ))}
    </select>
  );
}

import { useState, type ReactNode } from 'react';
import { COMPACT_CONTROL_CLASS } from '@/components/ui/field';
import { Filter } from '@/components/ui/filter';
import { daySchema } from '@/lib/billing/reports/report.contract';
import { addDays, addMonths, daysOfMonth } from '@/lib/rules/calendar';
import { useReportAddress } from './use-report-address';

interface Days {
  from?: string;
  to?: string;
}

export function lastDays(count: number, today: string): Required<Days> {
  return { from: addDays(today, 1 - count), to: today };
}

function presetsFor(today: string): (Days & { label: string })[] {
  const month = today.slice(0, 7);
  return [
    { label: 'Today', ...lastDays(1, today) },
    ...[7, 30, 90].map((count) => ({ label: `Last ${count} days`, ...lastDays(count, today) })),
    { label: 'This month', ...daysOfMonth(month) },
    { label: 'Last month', ...daysOfMonth(addMonths(month, -1)) },
    { label: 'Last 12 months', from: `${addMonths(month, -11)}-01`, to: today },
  ];
}

/** `all` labels the choice of no date limit, in a report that allows it. */
export function DateRange({ from, to, all }: Days & { all?: string }): ReactNode {
  const { change, today } = useReportAddress();
  const presets = presetsFor(today);
  const preset = presets.find((one) => one.from === from && one.to === to);
  return (
    <>
      <Filter
        name="Dates"
        all={all}
        other="Chosen dates"
        choices={presets.map(({ label }) => ({ value: label, label }))}
        value={from || to ? (preset?.label ?? 'chosen') : ''}
        onChange={(label) => {
          const days = presets.find((one) => one.label === label);
          change({ from: days?.from, to: days?.to });
        }}
      />
      <div className="flex items-center gap-1.5 text-muted">
        <DayInput label="First day" day={from} onChange={(day) => change({ from: day, to })} />
        to
        <DayInput label="Last day" day={to} onChange={(day) => change({ from, to: day })} />
      </div>
    </>
  );
}

interface DayInputProps {
  label: string;
  day: string | undefined;
  onChange: (day: string) => void;
}

/** Typing a year passes through 0002, 0020 and 0202, which stay out of the address. */
function DayInput({ label, day = '', onChange }: DayInputProps): ReactNode {
  const [unfinished, setUnfinished] = useState<{ text: string; over: string }>();
  return (
    <input
      type="date"
      aria-label={label}
      max="2999-12-31"
      className={COMPACT_CONTROL_CLASS}
      value={unfinished?.over === day ? unfinished.text : day}
      onChange={({ target: { value } }) => {
        setUnfinished({ text: value, over: day });
        if (daySchema.safeParse(value).success) onChange(value);
      }}
      onBlur={() => setUnfinished(undefined)}
    />
  );
}

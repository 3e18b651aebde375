import { useState, type ReactNode } from 'react';
import { CreditsInput, PeriodOptions } from '@/components/billing/budgets/budget-fields';
import { Select } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import type { InputOf } from '@/lib/client/call';
import { distinctSeries } from '@/lib/client/namesakes';
import type { Period } from '@/lib/credits/budget.contract';

const SUGGESTED_DAILY_CREDITS = 100;

/** What a form with the two fields below holds. */
export function readLimits(
  text: (name: string) => string,
): Pick<InputOf<'create_api_key'>, 'seriesId' | 'budget'> {
  const period = text('period') as Period | '';
  return {
    seriesId: text('seriesId') || undefined,
    budget: period ? { period, limitCredits: Number(text('credits')) } : undefined,
  };
}

export function SeriesField({ series }: { series: { flowId: string; name: string }[] }): ReactNode {
  return (
    <Select label="What it may see" name="seriesId">
      <option value="">All series</option>
      {distinctSeries(series).map(({ flowId, name }) => (
        <option key={flowId} value={flowId}>
          Only {name}
        </option>
      ))}
    </Select>
  );
}

export function BudgetFields(): ReactNode {
  const [period, setPeriod] = useState('day');
  return (
    <>
      <div className="grid grid-cols-2 gap-3">
        <Select
          label="Budget"
          name="period"
          value={period}
          onChange={(event) => setPeriod(event.target.value)}
        >
          <PeriodOptions />
          <option value="">No budget</option>
        </Select>
        {period && <CreditsInput label="Limit in credits" defaultValue={SUGGESTED_DAILY_CREDITS} />}
      </div>
      {!period && (
        <Notice tone="warning">
          Without a budget, an agent in a loop can spend everything that you can.
        </Notice>
      )}
    </>
  );
}

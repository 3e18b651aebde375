import { useState, type ReactNode } from 'react';
import { CreditsInput } from '@/components/budgets/credits-input';
import { PeriodOptions } from '@/components/budgets/period-options';
import { Select } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import { useEveryPage } from '@/lib/client/use-operation';

const SUGGESTED_DAILY_CREDITS = 100;

export function SeriesField(): ReactNode {
  const flows = useEveryPage('list_flows', {}).flatMap((page) => page.flows);
  return (
    <Select label="What it may see" name="seriesId">
      <option value="">All series</option>
      {flows.map(({ flowId, name }) => (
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

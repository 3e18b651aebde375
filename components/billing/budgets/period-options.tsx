import type { ReactNode } from 'react';
import { PERIOD_WORDS } from '@/lib/client/budget-words';

export function PeriodOptions(): ReactNode {
  return Object.entries(PERIOD_WORDS).map(([period, { choice }]) => (
    <option key={period} value={period}>
      {choice}
    </option>
  ));
}

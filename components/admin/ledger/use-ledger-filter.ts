import { ledgerFilterSchema, type LedgerFilter } from '@/lib/billing/reports/ledger.contract';
import { useReportAddress } from '../reports/use-report-address';

const NAMES = ledgerFilterSchema.keyof().exclude(['timeZone']).options;

/** The filter as the address has it. The studio says so if a value is wrong. */
export function useLedgerFilter(): { filter: LedgerFilter; isFiltered: boolean } {
  const { chosen, timeZone } = useReportAddress();
  const given = NAMES.filter((name) => chosen[name]).map((name) => [name, chosen[name]]);
  return { filter: { ...Object.fromEntries(given), timeZone }, isFiltered: given.length > 0 };
}

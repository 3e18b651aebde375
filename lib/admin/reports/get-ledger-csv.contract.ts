import { defineContract } from '@/lib/platform/define-operation';
import { ledgerFilterSchema } from './list-transfers.contract';
import { csvFileSchema } from './report.contract';

export const MAX_CSV_ROWS = 50_000;

export const getLedgerCsvContract = defineContract({
  name: 'get_ledger_csv',
  title: 'Export the ledger',
  description: `Returns the transfers that match as CSV, oldest first. More than ${MAX_CSV_ROWS.toLocaleString('en')} are too_large.`,
  scope: 'admin',
  input: ledgerFilterSchema,
  output: csvFileSchema,
});

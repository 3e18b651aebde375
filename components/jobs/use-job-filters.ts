import { useSearchParams } from 'next/navigation';
import { paths } from '@/lib/client/paths';

export const STATUS_FILTERS = [
  { value: 'open', label: 'Under way' },
  { value: 'succeeded', label: 'Delivered' },
  { value: 'failed', label: 'Failed' },
  { value: 'cancelled', label: 'Cancelled' },
] as const;

export interface JobFilters {
  status?: (typeof STATUS_FILTERS)[number]['value'];
  seriesId?: string;
  workId?: string;
}

export type ChangeFilters = (change: Partial<Record<keyof JobFilters, string>>) => void;

/** The filters live in the address, so a view can be shared and Back undoes a choice. */
export function useJobFilters(): [JobFilters, ChangeFilters] {
  const address = useSearchParams();
  const filters = {
    status: STATUS_FILTERS.find(({ value }) => value === address.get('status'))?.value,
    seriesId: address.get('seriesId') || undefined,
    workId: address.get('workId') || undefined,
  };
  return [filters, (change) => history.pushState(null, '', paths.jobs({ ...filters, ...change }))];
}

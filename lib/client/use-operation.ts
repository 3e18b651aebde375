import {
  keepPreviousData,
  useInfiniteQuery,
  useQuery,
  type InfiniteData,
  type UseInfiniteQueryResult,
  type UseQueryResult,
} from '@tanstack/react-query';
import { useEffect } from 'react';
import { call, type InputOf, type OperationName, type OutputOf } from './call';
import { keyOf } from './query-client';

/** For what is under way. Events bring results sooner; this is for a proxy that holds them back. */
export const POLL_MS = 2_000;

interface ReadOptions<Output> {
  /** Shows the last input's answer until this one's arrives. */
  keepPrevious?: boolean;
  /** How soon to read again, given the answer or its first page. */
  pollAfterMs?: (output: Output) => number | false;
}

export function useOperation<Name extends OperationName>(
  name: Name,
  input: InputOf<Name>,
  { keepPrevious, pollAfterMs }: ReadOptions<OutputOf<Name>> = {},
): UseQueryResult<OutputOf<Name>> {
  return useQuery({
    queryKey: keyOf(name, input),
    queryFn: ({ signal }) => call(name, input, { signal }),
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    refetchInterval: ({ state }) => (state.data && pollAfterMs ? pollAfterMs(state.data) : false),
  });
}

type ListName = {
  [Name in OperationName]: 'cursor' extends keyof InputOf<Name> ? Name : never;
}[OperationName];

export type Pages<Name extends ListName> = UseInfiniteQueryResult<InfiniteData<OutputOf<Name>>>;

export function usePages<Name extends ListName>(
  name: Name,
  input: InputOf<Name>,
  { keepPrevious, pollAfterMs }: ReadOptions<OutputOf<Name>> = {},
): Pages<Name> {
  return useInfiniteQuery({
    // Pages have another shape than `useOperation`'s answer to the same input.
    queryKey: [...keyOf(name, input), 'pages'],
    queryFn: ({ pageParam, signal }) =>
      call(name, Object.assign({ cursor: pageParam }, input), { signal }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => (page as { nextCursor?: string }).nextCursor,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    refetchInterval: ({ state }) => {
      const first = state.data?.pages[0];
      return first && pollAfterMs ? pollAfterMs(first) : false;
    },
  });
}

const LARGEST_PAGE = 200;

/** For a choice that must offer everything. Empty until the first page is here. */
export function useEveryPage<Name extends ListName>(
  name: Name,
  input: InputOf<Name>,
): OutputOf<Name>[] {
  const { data, hasNextPage, isFetching, isError, fetchNextPage } = usePages(
    name,
    Object.assign({ limit: LARGEST_PAGE }, input),
  );
  useEffect(() => {
    if (hasNextPage && !isFetching && !isError) void fetchNextPage();
  }, [hasNextPage, isFetching, isError, fetchNextPage]);
  return data?.pages ?? [];
}

import type { ReactNode } from 'react';
import { Button } from './button';
import { ErrorNotice } from './notice';

interface ShowMoreProps {
  pages: {
    hasNextPage: boolean;
    isFetchingNextPage: boolean;
    isFetchNextPageError: boolean;
    error: Error | null;
    fetchNextPage: () => unknown;
  };
}

export function ShowMore({ pages }: ShowMoreProps): ReactNode {
  if (!pages.hasNextPage) return null;
  return (
    <div className="mt-6 flex flex-col items-center gap-3">
      {pages.isFetchNextPageError && <ErrorNotice error={pages.error} />}
      <Button busy={pages.isFetchingNextPage} onClick={() => pages.fetchNextPage()}>
        Show more
      </Button>
    </div>
  );
}

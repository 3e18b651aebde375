// eslint-disable-next-line @typescript-eslint/no-restricted-imports -- the one place
import NextLink from 'next/link';
import type { ComponentProps, ReactNode } from 'react';

/** Pages are rendered for each request, so fetching ahead would cost two a link and save none. */
export function Link(props: ComponentProps<typeof NextLink>): ReactNode {
  return <NextLink prefetch={false} {...props} />;
}

import type { ReactNode } from 'react';
import { LinkButton } from '@/components/ui/button';
import { StandalonePage } from '@/components/ui/standalone-page';
import { paths } from '@/lib/client/paths';

export default function NotFound(): ReactNode {
  return (
    <StandalonePage
      title="There is no such page"
      lead="The address may be mistyped, or the link used up."
    >
      <LinkButton variant="primary" href={paths.home}>
        Go to the studio
      </LinkButton>
    </StandalonePage>
  );
}

import type { ComponentProps, ReactNode } from 'react';
import { Input } from '@/components/ui/field';
import { MAX_WALLET_CREDITS } from '@/lib/rules/limits';

export function CreditsInput(props: ComponentProps<typeof Input>): ReactNode {
  return (
    <Input type="number" name="credits" required min={0} max={MAX_WALLET_CREDITS} {...props} />
  );
}

import { Minus, Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { WalletDialog } from './wallet-dialog';

export function WalletActions(): ReactNode {
  const [open, setOpen] = useState<'grant' | 'revoke'>();
  return (
    <>
      <Button icon={Minus} onClick={() => setOpen('revoke')}>
        Revoke credits
      </Button>
      <Button variant="primary" icon={Plus} onClick={() => setOpen('grant')}>
        Grant credits
      </Button>
      {open && <WalletDialog kind={open} onClose={() => setOpen(undefined)} />}
    </>
  );
}

import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { ErrorNotice, Notice } from '@/components/ui/notice';
import { countOf } from '@/lib/client/format';
import { useSession } from '@/lib/client/session';
import { useGrantCredits } from '@/lib/client/use-action';
import { MAX_WALLET_CREDITS } from '@/lib/platform/limits';

const SUGGESTED_CREDITS = 500;

interface TopUpFormProps {
  minimum?: number;
  /** What else the button does, as in "Add 500 credits and generate". */
  andThen?: string;
  onGranted: (credits: number) => void;
}

export function TopUpForm({ minimum = 1, andThen, onGranted }: TopUpFormProps): ReactNode {
  const { viewer } = useSession();
  const grant = useGrantCredits();
  const [amount, setAmount] = useState(String(Math.max(minimum, SUGGESTED_CREDITS)));
  const credits = Number(amount);
  if (!viewer.isAdministrator)
    return <Notice tone="info">Ask an administrator of this studio to add credits.</Notice>;

  function topUp(note: string): void {
    const reason = note.trim() || 'Top-up in the studio';
    grant.mutate(
      { credits, reason },
      {
        onSuccess() {
          // An emptied form cannot be sent again by a stray Enter.
          setAmount('');
          onGranted(credits);
        },
      },
    );
  }

  return (
    <Form onSubmit={(text) => topUp(text('note'))}>
      <div className="grid gap-4 sm:grid-cols-[8.5rem_1fr] sm:gap-3">
        <Input
          label="Credits to add"
          type="number"
          required
          min={minimum}
          max={MAX_WALLET_CREDITS}
          value={amount}
          onChange={(event) => setAmount(event.target.value)}
        />
        <Input
          label="Note (optional)"
          name="note"
          maxLength={500}
          placeholder="Kept in the ledger"
        />
      </div>
      <ErrorNotice error={grant.error} />
      <Button type="submit" variant="primary" busy={grant.isPending} className="self-end">
        Add {Number.isInteger(credits) && credits > 0 ? countOf(credits, 'credit') : 'credits'}
        {andThen && ` and ${andThen}`}
      </Button>
    </Form>
  );
}

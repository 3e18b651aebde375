import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { ErrorNotice } from '@/components/ui/notice';
import { countOf } from '@/lib/client/format';
import { useAdjustCredits } from '@/lib/client/use-action';
import { CreditsInput } from '../budgets/budget-fields';

const SUGGESTED_CREDITS = 500;

interface TopUpFormProps {
  minimum?: number;
  /** What else the button does, as in "Add 500 credits and generate". */
  andThen?: string;
  onGranted: (credits: number) => void;
}

export function TopUpForm({ minimum = 1, andThen, onGranted }: TopUpFormProps): ReactNode {
  const grant = useAdjustCredits('grant_credits');
  const [amount, setAmount] = useState(String(Math.max(minimum, SUGGESTED_CREDITS)));
  const credits = Number(amount);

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
        <CreditsInput
          label="Credits to add"
          min={minimum}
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

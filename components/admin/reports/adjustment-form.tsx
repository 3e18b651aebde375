import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { DialogActions } from '@/components/ui/dialog';
import { Input } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { ErrorNotice, Notice } from '@/components/ui/notice';
import { isTransient, problemWith } from '@/lib/client/failures';
import { countOf } from '@/lib/client/format';
import { MAX_WALLET_CREDITS } from '@/lib/rules/limits';

interface AdjustmentFormProps {
  verb: string;
  variant: 'primary' | 'danger';
  /** The field's initial amount, which is also its maximum. */
  whole?: number;
  progress: { isPending: boolean; isSuccess: boolean; error: Error | null };
  onSubmit: (credits: number, reason: string) => void;
  /** Fields that come before the amount. */
  children?: ReactNode;
}

export function AdjustmentForm({
  verb,
  variant,
  whole,
  progress,
  onSubmit,
  children,
}: AdjustmentFormProps): ReactNode {
  const [amount, setAmount] = useState(String(whole ?? ''));
  const credits = Number(amount);
  const { error } = progress;
  const errorAt = (path: string): string | undefined => problemWith(error, path);
  return (
    <Form onSubmit={(text) => onSubmit(credits, text('reason'))}>
      {children}
      <Input
        label="Credits"
        type="number"
        required
        min={1}
        max={whole ?? MAX_WALLET_CREDITS}
        value={amount}
        error={errorAt('credits')}
        onChange={(event) => setAmount(event.target.value)}
      />
      <Input
        label="Reason"
        name="reason"
        required
        maxLength={500}
        hint="Kept in the ledger for good, with your name."
        error={errorAt('reason')}
      />
      {isTransient(error) ? (
        <Notice tone="warning">
          We can’t tell whether this went through. Send it again unchanged: it will count only once.
        </Notice>
      ) : (
        !errorAt('credits') && !errorAt('reason') && <ErrorNotice error={error} />
      )}
      <DialogActions>
        <Button type="submit" variant={variant} busy={progress.isPending || progress.isSuccess}>
          {verb} {Number.isInteger(credits) && credits > 0 ? countOf(credits, 'credit') : 'credits'}
        </Button>
      </DialogActions>
    </Form>
  );
}

import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { ErrorNotice, Notice } from '@/components/ui/notice';
import { PERIOD_WORDS } from '@/lib/client/budget-words';
import type { OutputOf } from '@/lib/client/call';
import { countOf, formatNumber } from '@/lib/client/format';
import type { Budget } from '@/lib/credits/budget.contract';
import { CreditsInput } from './budget-fields';
import { useBudgetAction } from './use-budgets';

function effectOn(budget: Budget | undefined): string {
  if (!budget) return 'An approval adds new credits to the workspace, and is kept in the ledger.';
  const { period, limitCredits } = budget;
  if (period === 'total')
    return 'An approval adds to this budget once. It adds nothing to the balance.';
  return `An approval counts for ${PERIOD_WORDS[period].current} only. After that, the limit is ${countOf(limitCredits, 'credit')} again.`;
}

export function DecisionForm({
  request,
  budget,
  balance,
}: OutputOf<'get_budget_request'>): ReactNode {
  const decide = useBudgetAction('decide_budget_request');
  const [amount, setAmount] = useState(String(request.credits));
  const [note, setNote] = useState('');
  const credits = Number(amount);
  const decision = { approvalId: request.approvalId, answer: note.trim() || undefined };
  const sent = decide.isPending || decide.isSuccess ? decide.variables.decision : undefined;
  return (
    <Form onSubmit={() => decide.mutate({ ...decision, decision: 'approve', credits })}>
      <div className="grid gap-4 sm:grid-cols-[9.5rem_1fr] sm:gap-3">
        <CreditsInput
          label="Credits to approve"
          min={1}
          value={amount}
          onChange={(event) => setAmount(event.target.value)}
        />
        <Input
          label="Note (optional)"
          maxLength={500}
          placeholder="Shown with your answer"
          value={note}
          onChange={(event) => setNote(event.target.value)}
        />
      </div>
      <p className="text-[13px] text-muted">{effectOn(budget)}</p>
      {budget && credits > balance.available && (
        <Notice tone="warning">
          The workspace has only {formatNumber(balance.available)} available, so not all of this can
          be spent before a top-up.
        </Notice>
      )}
      <ErrorNotice error={decide.error} />
      <div className="flex flex-wrap justify-end gap-2">
        <Button
          busy={sent === 'decline'}
          disabled={sent === 'approve'}
          onClick={() => decide.mutate({ ...decision, decision: 'decline' })}
        >
          Decline
        </Button>
        <Button
          type="submit"
          variant="primary"
          busy={sent === 'approve'}
          disabled={sent === 'decline'}
        >
          Approve{' '}
          {Number.isInteger(credits) && credits > 0 ? countOf(credits, 'credit') : 'credits'}
        </Button>
      </div>
    </Form>
  );
}

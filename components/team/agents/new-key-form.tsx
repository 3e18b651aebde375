import { KeyRound } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useBudgetAction } from '@/components/billing/budgets/use-budgets';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { ErrorNotice } from '@/components/ui/notice';
import type { OutputOf } from '@/lib/client/call';
import { useSession } from '@/lib/client/session';
import { useEveryPage } from '@/lib/client/use-operation';
import { MAX_NAME_LENGTH } from '@/lib/rules/limits';
import { BudgetFields, readLimits, SeriesField } from './key-limits';
import { AGENT_SCOPES, ScopeFields } from './scope-fields';

export function NewKeyForm({
  onCreated,
}: {
  onCreated: (key: OutputOf<'create_api_key'>) => void;
}): ReactNode {
  const { role } = useSession().viewer;
  const create = useBudgetAction('create_api_key');
  // A key can do no more than its maker.
  const offered = AGENT_SCOPES.filter((scope) => role !== 'viewer' || scope === 'read');
  const [scopes, setScopes] = useState(offered);
  const series = useEveryPage('list_flows', {}).flatMap((page) => page.flows);

  function submit(text: (name: string) => string): void {
    create.mutate({ name: text('name'), scopes, ...readLimits(text) }, { onSuccess: onCreated });
  }

  return (
    <Form onSubmit={submit}>
      <Input
        label="Key name"
        name="name"
        required
        maxLength={MAX_NAME_LENGTH}
        placeholder="Claude Code on my laptop"
      />
      <ScopeFields offered={offered} chosen={scopes} onChange={setScopes} />
      <SeriesField series={series} />
      {scopes.includes('generate') && <BudgetFields />}
      <ErrorNotice error={create.error} />
      <Button
        type="submit"
        variant="primary"
        icon={KeyRound}
        busy={create.isPending}
        disabled={scopes.length === 0}
        className="self-end"
      >
        Make key
      </Button>
    </Form>
  );
}

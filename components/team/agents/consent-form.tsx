'use client';

import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Select } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { ErrorNotice, Notice } from '@/components/ui/notice';
import type { Viewer } from '@/lib/accounts/sessions';
import { post } from '@/lib/client/call';
import { isolate } from '@/lib/client/format';
import { distinctWorkspaces } from '@/lib/client/namesakes';
import { paths } from '@/lib/client/paths';
import { useHydrated } from '@/lib/client/use-hydrated';
import type { Answer, ConnectionRequest } from '@/lib/oauth/consent.contract';
import { BudgetFields, readLimits, SeriesField } from './key-limits';
import { AGENT_SCOPES, ScopeFields } from './scope-fields';

interface ConsentFormProps {
  request: ConnectionRequest;
  viewer: Pick<Viewer, 'userId' | 'workspaceId'>;
}

export function ConsentForm({ request, viewer }: ConsentFormProps): ReactNode {
  const isHydrated = useHydrated();
  const [workspaceId, setWorkspaceId] = useState(viewer.workspaceId);
  const [wanted, setWanted] = useState(AGENT_SCOPES);
  const [sending, setSending] = useState<Answer>();
  const [isAnswered, setAnswered] = useState(false);
  const [error, setError] = useState<Error | null>(null);
  const workspace = request.workspaces.find((one) => one.workspaceId === workspaceId);
  const offered = workspace?.scopes ?? [];
  const scopes = offered.filter((scope) => wanted.includes(scope));

  async function send(answer: Answer): Promise<void> {
    if (sending) return;
    setSending(answer);
    setError(null);
    try {
      const { continueAt } = await post<{ continueAt: string }>(
        `${paths.connect(request.requestId)}/answer`,
        answer,
        { headers: { 'x-user-id': viewer.userId } },
      );
      setAnswered(true);
      location.replace(continueAt);
    } catch (thrown) {
      setError(thrown as Error);
      setSending(undefined);
    }
  }

  // An app with a scheme of its own opens beside this page, which stays.
  if (isAnswered) {
    return (
      <p role="status" className="leading-relaxed">
        {sending?.allow ? 'Allowed' : 'Refused'}. Once {isolate(request.clientName)} has opened, you
        can close this tab.
      </p>
    );
  }
  return (
    <Form onSubmit={(text) => void send({ allow: { workspaceId, scopes, ...readLimits(text) } })}>
      <Select
        label="Workspace"
        value={workspaceId}
        onChange={(event) => setWorkspaceId(event.target.value)}
      >
        {distinctWorkspaces(request.workspaces).map(({ workspaceId, name }) => (
          <option key={workspaceId} value={workspaceId}>
            {name}
          </option>
        ))}
      </Select>
      {offered.length === 0 ? (
        <Notice tone="warning">Your role in this workspace allows nothing that it asks for.</Notice>
      ) : (
        <>
          <ScopeFields offered={offered} chosen={wanted} onChange={setWanted} />
          <SeriesField key={workspaceId} series={workspace?.series ?? []} />
        </>
      )}
      {scopes.includes('generate') && <BudgetFields />}
      <ErrorNotice error={error} />
      <div className="mt-2 grid grid-cols-2 gap-3">
        <Button
          busy={sending && !sending.allow}
          disabled={!isHydrated}
          onClick={() => void send({})}
        >
          Refuse
        </Button>
        <Button
          type="submit"
          variant="primary"
          busy={Boolean(sending?.allow)}
          disabled={!isHydrated || scopes.length === 0}
        >
          Allow
        </Button>
      </div>
    </Form>
  );
}

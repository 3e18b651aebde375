'use client';

import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { CopyBlock } from '@/components/ui/copy-block';
import { Input } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { LoadFailure } from '@/components/ui/load-failure';
import { ErrorNotice, Notice } from '@/components/ui/notice';
import { Section } from '@/components/ui/section';
import { Skeleton } from '@/components/ui/skeleton';
import { formProblem, problemWith } from '@/lib/client/failures';
import { useAction } from '@/lib/client/use-action';
import { useOperation } from '@/lib/client/use-operation';
import { TestResult } from './test-result';
import { WebhookDeliveries } from './webhook-deliveries';

const POLL_MS = 10_000;

export function WebhookSettings(): ReactNode {
  return (
    <Section
      title="Budget alerts"
      description="When a budget reaches 80% and 100%, the studio can post a signed message to a webhook. It retries for about eleven hours."
    >
      <Webhook />
    </Section>
  );
}

function Webhook(): ReactNode {
  const query = useOperation('get_webhook', {}, { pollAfterMs: ({ url }) => !!url && POLL_MS });
  const set = useAction('set_webhook', 'get_webhook');
  if (query.isPending) return <Skeleton block="h-34" />;
  if (!query.data) return <LoadFailure what="the webhook" query={query} />;
  const { url, secretUnreadable, deliveries } = query.data;
  return (
    <>
      {secretUnreadable && (
        <Notice tone="danger">
          The studio’s secret has changed, so messages can no longer be signed. Set the webhook
          again, and give its receiver the new signing secret.
        </Notice>
      )}
      {url && !secretUnreadable ? (
        <CurrentWebhook url={url} onRemoved={set.reset} />
      ) : (
        <Form onSubmit={(text) => set.mutate({ url: text('url') })}>
          <Input
            label="Webhook address"
            name="url"
            type="url"
            required
            defaultValue={url}
            placeholder="https://example.com/hooks/flow-studio"
            hint="Optional. Warnings show in the studio either way."
            error={problemWith(set.error, 'url')}
          />
          <ErrorNotice error={formProblem(set.error)} />
          <Button type="submit" busy={set.isPending} className="self-start">
            Set webhook
          </Button>
        </Form>
      )}
      {set.data && (
        <div className="flex flex-col gap-2">
          <h3 className="font-medium">Signing secret</h3>
          <CopyBlock what="the signing secret" text={set.data.signingSecret} autoFocus />
          <p className="text-[13px] text-muted">
            Copy it now: it is not shown again. Any Standard Webhooks library verifies messages with
            it.
          </p>
        </div>
      )}
      {url && <WebhookDeliveries deliveries={deliveries} />}
    </>
  );
}

function CurrentWebhook({ url, onRemoved }: { url: string; onRemoved: () => void }): ReactNode {
  const test = useAction('test_webhook');
  const remove = useAction('remove_webhook', 'get_webhook');
  const [isRemoving, setRemoving] = useState(false);
  return (
    <div className="flex flex-col gap-3 card p-4">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-3">
        <code className="min-w-0 grow basis-56 text-[13px]">{url}</code>
        <div className="flex gap-2">
          <Button size="small" busy={test.isPending} onClick={() => test.mutate({})}>
            Send a test
          </Button>
          <Button size="small" onClick={() => setRemoving(true)}>
            Remove
          </Button>
        </div>
      </div>
      <TestResult test={test} success="The receiver took the test message." />
      {isRemoving && (
        <ConfirmDialog
          title="Remove the webhook?"
          consequence="Its signing secret is deleted, and warnings that have not been delivered are dropped."
          action="Remove webhook"
          progress={remove}
          onConfirm={() => remove.mutate({}, { onSuccess: onRemoved })}
          onClose={() => setRemoving(false)}
        />
      )}
    </div>
  );
}

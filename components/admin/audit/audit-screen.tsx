'use client';

import type { ReactNode } from 'react';
import { ScreenHeading } from '@/components/shell/screen';
import { Section } from '@/components/ui/section';
import { WebhookSettings } from '../webhook-settings';
import { AuditRun } from './audit-run';

export function AuditScreen(): ReactNode {
  return (
    <div className="max-w-5xl">
      <ScreenHeading
        title="Audit and alerts"
        lead="Check that every credit is accounted for, and hear when a budget runs low."
      />
      <Section
        title="Audit"
        description="Recounts every wallet, budget and job from the ledger, and checks every picture’s file. It changes nothing."
      >
        <AuditRun />
      </Section>
      <WebhookSettings />
    </div>
  );
}

import type { ReactNode } from 'react';
import { CopyBlock } from '@/components/ui/copy-block';
import { Notice } from '@/components/ui/notice';
import { Section } from '@/components/ui/section';
import { destinationOf } from './destination';

export function ConnectByAddress({ url }: { url: string }): ReactNode {
  const { isLocal } = destinationOf(url);
  return (
    <Section
      title="Connect an agent"
      description="It opens a page of the studio, where you choose what it may do and spend."
    >
      <div className="flex flex-col gap-3">
        <CopyBlock what="the address" text={`${url}/api/mcp`} />
        <p className="text-[13px] leading-5 text-muted">
          Paste this address where Claude or ChatGPT adds a custom connector, or where Claude Code,
          Cursor or VS Code adds an MCP server.
        </p>
        {!url.startsWith('https:') && (
          <Notice tone="info">
            {isLocal
              ? 'Only agents on the studio’s own computer can use this address. Claude and ChatGPT call from the internet, and need a public https address.'
              : 'Most agents sign in only at an https address. Until the studio has one, use a key.'}
          </Notice>
        )}
      </div>
    </Section>
  );
}

'use client';

import { useState, type ReactNode } from 'react';
import { Screen, ScreenHeading } from '@/components/shell/screen';
import { Button } from '@/components/ui/button';
import { CopyBlock } from '@/components/ui/copy-block';
import { Notice } from '@/components/ui/notice';
import { Section } from '@/components/ui/section';
import { Tab, TabList, TabPanel, Tabs } from '@/components/ui/tabs';
import type { OutputOf } from '@/lib/client/call';
import { useSession } from '@/lib/client/session';
import { clientSettings, type StudioAddress } from './client-settings';
import { destinationOf } from './destination';
import { KeyList } from './key-list';
import { NewKeyForm } from './new-key-form';

const KEY_PLACEHOLDER = 'YOUR_KEY';

export function AgentsScreen({ studio }: { studio: StudioAddress }): ReactNode {
  const { workspaceId, role } = useSession().viewer;
  const [newKey, setNewKey] = useState<OutputOf<'create_api_key'>>();
  const settings = clientSettings(studio, newKey?.key ?? KEY_PLACEHOLDER);
  return (
    <Screen title="Agents" layout="narrow">
      <ScreenHeading
        title="Agents"
        lead="An agent works on the same series over MCP, and you see its edits as they happen."
      />
      <ConnectByAddress url={studio.url} />
      <Section
        title={role === 'owner' ? 'Connections and keys' : 'Your connections and keys'}
        description="Whatever you disconnect or revoke stops working at once."
      >
        <KeyList
          workspaceId={workspaceId}
          onRevoked={(keyId) => keyId === newKey?.keyId && setNewKey(undefined)}
        />
      </Section>
      <Section
        title="Or make a key"
        description="For a script, or an agent with no browser to sign in with. Its name is shown with its edits, and it can never raise its own budget."
      >
        {newKey ? (
          <div className="flex flex-col gap-3">
            <Notice tone="warning">
              Copy the key, or the settings below, now. It is shown only this once.
            </Notice>
            <CopyBlock what="the key" text={newKey.key} autoFocus />
            <Button className="self-end" onClick={() => setNewKey(undefined)}>
              Hide the key
            </Button>
          </div>
        ) : (
          <NewKeyForm onCreated={setNewKey} />
        )}
      </Section>
      <Section
        title="Connect with a key"
        description={
          newKey
            ? 'Your new key is filled in.'
            : `Make a key to fill these in, or replace ${KEY_PLACEHOLDER} with one that you have.`
        }
      >
        <Tabs defaultValue="0" className="-mt-3">
          <div className="border-b">
            <TabList aria-label="Client">
              {settings.map(({ client }, index) => (
                <Tab key={client} value={String(index)}>
                  {client}
                </Tab>
              ))}
            </TabList>
          </div>
          {settings.map(({ client, where, text }, index) => (
            <TabPanel key={client} value={String(index)}>
              <p className="my-3 text-[13px] text-muted">{where}</p>
              <CopyBlock what={`the settings for ${client}`} text={text} />
            </TabPanel>
          ))}
        </Tabs>
      </Section>
    </Screen>
  );
}

function ConnectByAddress({ url }: { url: string }): ReactNode {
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

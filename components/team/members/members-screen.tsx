'use client';

import { Lock } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Screen, ScreenHeading } from '@/components/shell/screen';
import { EmptyState } from '@/components/ui/empty-state';
import { LoadFailure } from '@/components/ui/load-failure';
import { Section } from '@/components/ui/section';
import { Skeleton } from '@/components/ui/skeleton';
import { isolate } from '@/lib/client/format';
import { ROLE_WORDS } from '@/lib/client/role-words';
import { useSession } from '@/lib/client/session';
import { useOperation } from '@/lib/client/use-operation';
import { Invitations } from './invitations';
import { MemberChangeDialog, type MemberChange } from './member-change-dialog';
import { MemberRow } from './member-row';

const ROLE_MEANINGS = [
  ...Object.values(ROLE_WORDS),
  { label: 'Administrator', can: 'owns every workspace, grants credits and sets up providers' },
];

export function MembersScreen(): ReactNode {
  const { role, workspaceName } = useSession().viewer;
  return (
    <Screen title="Members" layout="narrow">
      {role === 'owner' ? (
        <>
          <ScreenHeading
            title="Members"
            lead={`Who can open ${isolate(workspaceName)}, and what they can do.`}
          />
          <Members />
        </>
      ) : (
        <EmptyState icon={Lock} heading="h1" title="Only owners manage members">
          Ask an owner of this workspace to invite someone or to change a role.
        </EmptyState>
      )}
    </Screen>
  );
}

function Members(): ReactNode {
  const query = useOperation('list_members', {});
  const [change, setChange] = useState<MemberChange>();
  if (query.isPending) return <Skeleton className="grid gap-8" block="h-44" count={3} />;
  if (!query.data) return <LoadFailure what="the members" query={query} />;
  const { members, invitations } = query.data;
  return (
    <>
      <Section
        title="Invite"
        description="The studio sends no mail. You get a link that works once, and pass it on yourself."
      >
        <Invitations invitations={invitations} />
      </Section>
      <Section title="People" description="A change applies at once, also to that person’s agents.">
        <ul aria-label="Members" className="divide-y card">
          {members.map((member) => (
            <MemberRow key={member.userId} member={member} onChange={setChange} />
          ))}
        </ul>
      </Section>
      <Section title="Roles">
        <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-6 gap-y-2.5">
          {ROLE_MEANINGS.map(({ label, can }) => (
            <div key={label} className="contents">
              <dt className="font-medium">{label}</dt>
              <dd className="text-muted first-letter:uppercase">{can}.</dd>
            </div>
          ))}
        </dl>
      </Section>
      {change && <MemberChangeDialog change={change} onClose={() => setChange(undefined)} />}
    </>
  );
}

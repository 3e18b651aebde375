import { Plus } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { NewEntryDialog } from '@/components/ui/new-entry-dialog';
import { KIND_WORDS } from '@/lib/client/designs';
import { useFormEdit } from '@/lib/client/edits/use-form-edit';
import { paths } from '@/lib/client/paths';
import { useCanEdit } from '@/lib/client/session';
import { newEntryId } from '@/lib/rules/patches/entry-id';
import { LIST_OF } from '@/lib/rules/placement';
import type { Flow } from '@/lib/series/flow.contract';

interface AddDesignProps {
  flow: Flow;
  kind: keyof typeof LIST_OF;
}

export function AddDesignButton({
  variant,
  ...props
}: AddDesignProps & { variant?: 'primary' }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (!useCanEdit()) return null;
  return (
    <>
      <Button variant={variant} icon={Plus} onClick={() => setOpen(true)}>
        Add {props.kind}
      </Button>
      {isOpen && <NewDesignDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function NewDesignDialog({
  flow,
  kind,
  onClose,
}: AddDesignProps & { onClose: () => void }): ReactNode {
  const router = useRouter();
  const save = useFormEdit(`Added a ${kind}`);
  const list = LIST_OF[kind];
  const { flowId } = flow;

  async function add(name: string, visualDescription: string): Promise<void> {
    const id = newEntryId(kind);
    const from = location.pathname;
    // The empty state unmounts with its dialog once the entry exists, which drops `mutate`'s
    // callbacks.
    await save.mutateAsync({ newIds: [id], [list]: [{ id, name, visualDescription }] });
    if (location.pathname === from) router.push(paths.entry(flowId, id));
  }

  return (
    <NewEntryDialog
      title={`Add a ${kind}`}
      description={`Describe what an illustrator would need. ${KIND_WORDS[kind].hint}`}
      textLabel="Description"
      textExample={KIND_WORDS[kind].example}
      action={`Add ${kind}`}
      taken={flow[list]}
      progress={save}
      onSubmit={add}
      onClose={onClose}
    />
  );
}

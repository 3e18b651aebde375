import { Plus } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { NewEntryDialog } from '@/components/ui/new-entry-dialog';
import { LIST_OF } from '@/lib/assets/placement.contract';
import { KIND_WORDS } from '@/lib/client/designs';
import { paths } from '@/lib/client/paths';
import { useCanEdit } from '@/lib/client/session';
import { useSaveFlow } from '@/lib/client/use-action';
import type { Flow } from '@/lib/flows/flow.contract';
import { findByName } from '@/lib/platform/names';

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
  const save = useSaveFlow();
  const list = LIST_OF[kind];
  const { flowId, version } = flow;

  function add(name: string, visualDescription: string): void {
    // With baseVersion, a namesake that an agent has just added is not overwritten.
    save.mutateAsync({ flowId, baseVersion: version, [list]: [{ name, visualDescription }] }).then(
      (saved) => router.push(paths.entry(flowId, findByName(saved[list], name)?.id ?? '')),
      // The dialog shows the error.
      () => {},
    );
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

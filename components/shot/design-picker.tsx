import type { ReactNode } from 'react';
import { toastError } from '@/components/ui/notice';
import { Picker } from '@/components/ui/picker';
import { LIST_OF } from '@/lib/assets/placement.contract';
import { useSaveFlow } from '@/lib/client/use-action';
import type { Flow } from '@/lib/flows/flow.contract';
import { findByName } from '@/lib/platform/names';

interface DesignPickerProps {
  flow: Flow;
  kind: keyof typeof LIST_OF;
  /** The names that are chosen already. */
  except?: string[];
  trigger: ReactNode;
  onPick: (name: string) => void;
}

/** Chooses a character, a location or a prop of the series, or adds one to it. */
export function DesignPicker({
  flow,
  kind,
  except = [],
  trigger,
  onPick,
}: DesignPickerProps): ReactNode {
  const save = useSaveFlow();
  const list = LIST_OF[kind];

  async function create(name: string): Promise<void> {
    const saved = findByName(flow[list], name)
      ? flow
      : await save.mutateAsync({ flowId: flow.flowId, [list]: [{ name }] });
    onPick(findByName(saved[list], name)?.name ?? name);
  }

  return (
    <Picker
      label={`Find or add a ${kind}`}
      trigger={trigger}
      choices={flow[list]
        .filter(({ name }) => !except.includes(name))
        .map(({ name, referenceImageUri }) => ({
          value: name,
          label: name,
          pictureUri: referenceImageUri,
        }))}
      onPick={onPick}
      onCreate={(name) => create(name).catch(toastError)}
    />
  );
}

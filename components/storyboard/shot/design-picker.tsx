import type { ReactNode } from 'react';
import { Picker } from '@/components/ui/picker';
import { addNamed } from '@/lib/client/designs';
import { useEdits } from '@/lib/client/edits/use-edits';
import { findByName } from '@/lib/rules/names';
import { LIST_OF } from '@/lib/rules/placement';
import type { Flow } from '@/lib/series/flow.contract';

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
  const edits = useEdits();
  const list = LIST_OF[kind];

  function create(name: string): void {
    edits.changeSeries(addNamed(kind, name));
    onPick(findByName(flow[list], name)?.name ?? name);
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
      onCreate={create}
    />
  );
}

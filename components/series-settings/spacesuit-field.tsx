import type { ReactNode } from 'react';
import { SavedField } from '@/components/drafts/saved-field';
import type { Flow } from '@/lib/series/flow.contract';

export function SpacesuitField({ flow }: { flow: Flow }): ReactNode {
  return (
    <SavedField
      holder={flow}
      field={{ flowId: flow.flowId, name: 'spacesuitDesign' }}
      label="Spacesuit design"
      hint="The whole cast wears the same suit."
      placeholder="White suit with orange shoulder panels and a round helmet"
    />
  );
}

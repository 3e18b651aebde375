import type { ReactNode } from 'react';
import type { Flow } from '@/lib/series/flow.contract';
import { SavedField } from './saved-field';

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

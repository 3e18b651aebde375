import { ChevronDown } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { ModelSummary } from '@/components/billing/credits/model-summary';
import { Button } from '@/components/ui/button';
import { Menu, MenuChoice, MenuChoices, MenuSeparator, MenuToggle } from '@/components/ui/menu';
import { MAX_CANDIDATES } from '@/lib/rules/limits';
import type { Drawing } from './use-drawing-choice';

interface ModelMenuProps {
  drawing: Drawing;
  /** Whether several can be chosen, to see their pictures side by side. */
  compares?: boolean;
}

export function ModelMenu({ drawing, compares }: ModelMenuProps): ReactNode {
  const { offered, isModelGone, choose } = drawing;
  const ids = drawing.models.map(({ id }) => id).slice(0, compares ? undefined : 1);
  const [isComparing, setComparing] = useState(ids.length > 1);
  if (offered.length < 2 && !isModelGone) return null;

  function toggle(id: string): void {
    const modelIds = ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id];
    if (modelIds.length > 0 && modelIds.length <= MAX_CANDIDATES) choose({ modelIds });
  }

  function compare(isOn: boolean): void {
    setComparing(isOn);
    if (!isOn) choose({ modelIds: ids.slice(0, 1) });
  }

  return (
    <Menu
      align="end"
      trigger={
        <Button className="max-w-full">
          <span className="sr-only">Model:</span>
          <span className="truncate">
            {ids.length > 1
              ? `${ids.length} models`
              : (drawing.models[0]?.label ?? 'Choose a model')}
          </span>
          <ChevronDown className="shrink-0 text-muted" />
        </Button>
      }
    >
      {isComparing ? (
        offered.map((model) => (
          <MenuToggle
            key={model.id}
            checked={ids.includes(model.id)}
            onCheckedChange={() => toggle(model.id)}
          >
            <ModelSummary model={model} />
          </MenuToggle>
        ))
      ) : (
        <MenuChoices value={ids[0]} onValueChange={(id) => choose({ modelIds: [id] })}>
          {offered.map((model) => (
            <MenuChoice key={model.id} value={model.id}>
              <ModelSummary model={model} />
            </MenuChoice>
          ))}
        </MenuChoices>
      )}
      {compares && (
        <>
          <MenuSeparator />
          <MenuToggle checked={isComparing} onCheckedChange={compare}>
            Compare several models side by side
          </MenuToggle>
        </>
      )}
    </Menu>
  );
}

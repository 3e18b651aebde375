import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { ModelSummary } from '@/components/credits/model-summary';
import { PausedProviders } from '@/components/jobs/paused-providers';
import { Button } from '@/components/ui/button';
import { Menu, MenuChoice, MenuChoices } from '@/components/ui/menu';
import { ErrorNotice } from '@/components/ui/notice';
import { useEntries, useSession } from '@/lib/client/session';
import { fieldKey, readField, type TextField } from '@/lib/client/text-field';
import { useOperation } from '@/lib/client/use-operation';
import { SPACESUIT } from '@/lib/platform/names';
import { GenerateButton } from './generate-button';
import type { Sitting } from './sitting';

/** What has to be written before this picture can be drawn. Text that is still being typed counts. */
function useMissingText({ flow, character, look }: Sitting): string | undefined {
  const drafts = useEntries(useSession().drafts);
  const { flowId } = flow;
  const owner = { flowId, characterId: character.id };

  function isBlank(field: TextField): boolean {
    const draft = drafts.find(
      (entry) => entry.state.is !== 'saved' && fieldKey(entry.field) === fieldKey(field),
    );
    return !(draft?.text ?? readField(flow, field))?.trim();
  }

  if (isBlank({ ...owner, name: 'visualDescription' })) return 'Describe the character first.';
  if (look.key === SPACESUIT && isBlank({ flowId, name: 'spacesuitDesign' }))
    return 'Describe the spacesuit first.';
  if (look.isOwn && isBlank({ ...owner, outfitId: look.key, name: 'description' }))
    return 'Describe the outfit first.';
  return undefined;
}

interface GenerateBarProps {
  sitting: Sitting;
  modelId: string | undefined;
  onModelChange: (modelId: string) => void;
}

export function GenerateBar({ sitting, modelId, onModelChange }: GenerateBarProps): ReactNode {
  const { data: catalog, error } = useOperation('list_models', {});
  const missingText = useMissingText(sitting);
  const models = catalog?.models ?? [];
  const wantedId = modelId ?? (sitting.flow.defaultModel || catalog?.defaultModel);
  // A model that has gone is never swapped for another behind the person's back.
  const model = models.find(({ id }) => id === wantedId);
  const isModelGone = catalog && !model;
  const obstacle = isModelGone
    ? 'The series’ model is not available. Choose another.'
    : missingText;
  const modelNote =
    model?.provider === 'sketch'
      ? 'Sketch draws by rules and is no AI model.'
      : 'Nothing changes until you keep one.';

  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-3">
        <div>
          <h2 className="text-base font-semibold">Candidates</h2>
          <p className={obstacle ? 'text-[13px] text-warning' : 'text-[13px] text-muted'}>
            {obstacle ?? modelNote}
          </p>
        </div>
        <div className="flex max-w-full flex-wrap gap-2 max-sm:w-full max-sm:*:grow">
          {(models.length > 1 || isModelGone) && (
            <Menu
              align="end"
              trigger={
                <Button className="max-w-full">
                  <span className="sr-only">Model:</span>
                  <span className="truncate">{model?.label ?? 'Choose a model'}</span>
                  <ChevronDown className="shrink-0 text-muted" />
                </Button>
              }
            >
              <MenuChoices value={model?.id} onValueChange={onModelChange}>
                {models.map((choice) => (
                  <MenuChoice key={choice.id} value={choice.id}>
                    <ModelSummary model={choice} />
                  </MenuChoice>
                ))}
              </MenuChoices>
            </Menu>
          )}
          <GenerateButton sitting={sitting} model={model} disabled={Boolean(obstacle)} />
        </div>
      </div>
      {model && <PausedProviders model={model.id} />}
      {!catalog && <ErrorNotice error={error} />}
    </>
  );
}

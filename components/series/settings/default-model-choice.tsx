import type { ReactNode } from 'react';
import { ModelSummary } from '@/components/billing/credits/model-summary';
import { LoadFailure } from '@/components/ui/load-failure';
import { Notice } from '@/components/ui/notice';
import { Skeleton } from '@/components/ui/skeleton';
import { useOperation } from '@/lib/client/use-operation';
import type { Flow } from '@/lib/series/flow.contract';
import { Option, SavedChoice } from './saved-choice';

const OPTION_CLASS = 'flex p-3 text-left';

export function DefaultModelChoice({ flow }: { flow: Flow }): ReactNode {
  const catalog = useOperation('list_models', {});
  if (catalog.isPending) return <Skeleton block="h-40" />;
  if (!catalog.data) return <LoadFailure what="the models" query={catalog} />;
  const { models, defaultModel } = catalog.data;
  const studioModel = models.find(({ id }) => id === defaultModel);
  return (
    <>
      <SavedChoice flow={flow} setting="defaultModel" label="Default model" className="grid gap-2">
        <Option value="" className={`${OPTION_CLASS} flex-col gap-0.5`}>
          <span className="font-medium">The studio’s default</span>
          <span className="text-[13px] text-muted">Now {studioModel?.label ?? 'none'}.</span>
        </Option>
        {models.map((model) => (
          <Option key={model.id} value={model.id} className={OPTION_CLASS}>
            <ModelSummary model={model} />
          </Option>
        ))}
      </SavedChoice>
      {flow.defaultModel && !models.some(({ id }) => id === flow.defaultModel) && (
        <Notice tone="warning">
          This series is set to {flow.defaultModel}, which is not available now. Choose another.
        </Notice>
      )}
    </>
  );
}

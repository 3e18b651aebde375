import type { ReactNode } from 'react';
import type { ListedModel } from '@/components/billing/credits/model-summary';
import { useOperation } from '@/lib/client/use-operation';
import type { Brief } from '@/lib/rules/drawing';
import { warningsAbout, type DescribedUse } from '@/lib/rules/reference-uses';

/** Notes on the references that a model does not simply follow. */
export function UseNotes({
  references,
}: {
  references: (DescribedUse & { label: string })[];
}): ReactNode {
  return warningsAbout(references).map((note) => (
    <p key={note} className="text-[13px] text-warning">
      {note}
    </p>
  ));
}

interface Asked {
  brief: Brief;
  /** The last reference is a placeholder for the mask. */
  masked?: boolean;
}

function ModelNotes({ model, brief, masked }: Asked & { model: ListedModel }): ReactNode {
  const references = brief.references.map(({ label, uri }) => ({ label, uri }));
  const { data, isError } = useOperation(
    'get_quote',
    { model: model.id, prompt: brief.prompt, references, masked },
    { keepPrevious: true },
  );
  if (isError) return <p className="text-[13px] text-warning">{model.referenceNote}</p>;
  return <UseNotes references={data?.references ?? []} />;
}

/** Says before a purchase which of its pictures these models would not follow. */
export function ReferenceNotes({ models, ...asked }: Asked & { models: ListedModel[] }): ReactNode {
  if (asked.brief.references.length === 0) return null;
  return models.map(
    (model) => model.referenceNote && <ModelNotes key={model.id} model={model} {...asked} />,
  );
}

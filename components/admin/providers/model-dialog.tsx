import { useState, type ReactNode } from 'react';
import { Dialog, DialogSubmit } from '@/components/ui/dialog';
import { Input } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { formProblem, problemWith } from '@/lib/client/failures';
import { isolate } from '@/lib/client/format';
import { useAction } from '@/lib/client/use-action';
import type { Model } from '@/lib/providers/catalog/model.contract';
import { OUTDATED } from './listed-provider';

const RATE_FIELDS = [
  { name: 'creditsPerReference', label: 'A reference', hint: 'In credits.', step: 'any' },
  { name: 'creditsPer1000Tokens', label: '1,000 tokens', hint: 'In credits.', step: 'any' },
  { name: 'includedTokens', label: 'Free tokens', hint: 'Of a prompt.', step: 1 },
] as const;

/** Nothing if they are as they were, so that a model without rates gains none. */
function changedRates({ inputRates }: Model, text: (name: string) => string): Model['inputRates'] {
  const typed = {
    creditsPerReference: Number(text('inputRates.creditsPerReference')),
    creditsPer1000Tokens: Number(text('inputRates.creditsPer1000Tokens')),
    includedTokens: Number(text('inputRates.includedTokens')),
  };
  return RATE_FIELDS.some(({ name }) => typed[name] !== (inputRates?.[name] ?? 0))
    ? typed
    : undefined;
}

interface ModelDialogProps {
  model: Model;
  /** Adds a new entry that starts from the model, instead of changing it. */
  copy?: { takenIds: string[] };
  onClose: () => void;
}

export function ModelDialog({ model, copy, onClose }: ModelDialogProps): ReactNode {
  const save = useAction('save_model', ...OUTDATED);
  const [isTaken, setTaken] = useState(false);

  const wiring = (name: string): { name: string; error?: string } => ({
    name,
    error: problemWith(save.error, name),
  });

  function submit(text: (name: string) => string): void {
    const id = copy ? text('id').trim() : model.id;
    // Saving under an id that exists would overwrite that model.
    if (copy?.takenIds.includes(id)) return setTaken(true);
    const fields = {
      id,
      copyOf: copy && model.id,
      label: text('label'),
      description: text('description'),
      providerModel: text('providerModel'),
      quality: text('quality').trim() || (model.quality && ''),
      priceCredits: Number(text('priceCredits')),
      inputRates: changedRates(model, text),
      maxReferences: Number(text('maxReferences')),
      estimatedCostUsd: Number(text('estimatedCostUsd')),
    };
    save.mutate(fields, { onSuccess: onClose });
  }

  return (
    <Dialog
      title={copy ? 'Add a tier' : `Edit ${isolate(model.label)}`}
      description={
        copy
          ? `A copy of ${isolate(model.label)} with a quality and a price of its own.`
          : 'Jobs that exist keep their price. Once edited, a model is left alone by new releases.'
      }
      onClose={onClose}
    >
      <Form onSubmit={submit}>
        {copy && (
          <Input
            label="Id"
            name="id"
            required
            placeholder={`${model.id}-high`}
            hint="Agents choose the model by this."
            error={isTaken ? 'Another model has this id.' : problemWith(save.error, 'id')}
            onChange={() => setTaken(false)}
          />
        )}
        <div className="grid grid-cols-2 gap-3">
          <Input
            label="Price in credits"
            {...wiring('priceCredits')}
            type="number"
            required
            min={1}
            defaultValue={model.priceCredits}
            hint="For one picture from a short prompt."
          />
          <Input
            label="Your cost in US$"
            {...wiring('estimatedCostUsd')}
            type="number"
            required
            min={0}
            step="any"
            defaultValue={model.estimatedCostUsd}
            hint="An estimate. 0 means that nobody bills it."
          />
        </div>
        <fieldset>
          <legend className="mb-1.5 text-[13px] text-muted">
            Input adds to the price, and the sum is rounded up. A token is about three letters.
          </legend>
          <div className="grid grid-cols-3 gap-3">
            {RATE_FIELDS.map(({ name, ...field }) => (
              <Input
                key={name}
                {...field}
                {...wiring(`inputRates.${name}`)}
                type="number"
                required
                min={0}
                defaultValue={model.inputRates?.[name] ?? 0}
              />
            ))}
          </div>
        </fieldset>
        <Input label="Name" {...wiring('label')} required defaultValue={model.label} />
        <Input
          label="Description"
          {...wiring('description')}
          maxLength={500}
          defaultValue={model.description}
        />
        <div className="grid grid-cols-[2fr_1fr] gap-3">
          <Input
            label="The provider’s name for it"
            {...wiring('providerModel')}
            required
            defaultValue={model.providerModel}
          />
          <Input
            label="Quality"
            {...wiring('quality')}
            maxLength={50}
            defaultValue={model.quality}
          />
        </div>
        <Input
          label="Most reference pictures"
          {...wiring('maxReferences')}
          type="number"
          required
          min={0}
          defaultValue={model.maxReferences}
          hint="A request with more is refused before it costs anything."
        />
        <DialogSubmit busy={save.isPending} error={formProblem(save.error)}>
          {copy ? 'Add tier' : 'Save'}
        </DialogSubmit>
      </Form>
    </Dialog>
  );
}

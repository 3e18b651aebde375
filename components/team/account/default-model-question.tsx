import type { ReactNode } from 'react';
import type { DefaultChoice } from '@/lib/providers/catalog/default-model';
import { PROVIDERS } from '@/lib/rules/providers';

function costOf({ provider, estimatedCostUsd }: DefaultChoice): string {
  if (provider === 'sketch') return 'Free. It draws by rules and is no AI model.';
  if (estimatedCostUsd === 0) return 'It runs on your own server.';
  return `${PROVIDERS[provider].label} bills you about $${estimatedCostUsd.toFixed(3)} a picture, plus its references.`;
}

/** Starts at Sketch, so that nobody spends money by clicking through. */
export function DefaultModelQuestion({
  models,
  error,
}: {
  models: DefaultChoice[];
  error?: string;
}): ReactNode {
  const paid = models.flatMap(({ provider, estimatedCostUsd }) =>
    estimatedCostUsd > 0 ? PROVIDERS[provider].label : [],
  );
  return (
    <fieldset className="flex flex-col gap-2">
      <legend className="mb-1.5 font-medium">Which model should draw by default?</legend>
      <p className="text-[13px] text-muted">
        The studio found a key or an address for {new Intl.ListFormat('en').format(paid)} in its
        environment. People and agents can choose any of these models by name, and you can change
        the default under Admin, Providers.
      </p>
      {models.map((model) => (
        <label
          key={model.id}
          className="flex cursor-pointer gap-2.5 rounded-lg border bg-raised p-3 hover:border-edge has-checked:border-accent"
        >
          <input
            type="radio"
            name="defaultModel"
            value={model.id}
            required
            defaultChecked={model.provider === 'sketch'}
            className="mt-0.5 size-4 shrink-0 accent-accent"
          />
          <span>
            <span className="block font-medium">{model.label}</span>
            <span className="text-[13px] text-muted">{costOf(model)}</span>
          </span>
        </label>
      ))}
      {error && (
        <p role="alert" className="text-[13px] text-danger">
          {error}
        </p>
      )}
    </fieldset>
  );
}

import type { ReactNode } from 'react';
import { Segments } from '@/components/ui/segments';
import type { Quality } from '@/lib/client/drawing-choices';
import { formatNumber } from '@/lib/client/format';
import { quote, type Quantities } from '@/lib/rules/quote';
import type { Drawing } from './use-drawing-choice';

const LABELS = { draft: 'Draft', final: 'Final' };

interface QualityChoiceProps {
  drawing: Drawing;
  /** What one picture is drawn from. Without it, the least price is shown. */
  brief?: Quantities;
}

/** Draft or final, each with the price of one picture. Shown only where the model has both. */
export function QualityChoice({ drawing, brief }: QualityChoiceProps): ReactNode {
  const [model, another] = drawing.models;
  if (!model?.finalModel || another) return null;

  function choiceOf(value: Quality): { value: Quality; label: ReactNode } {
    const [one = model!] = drawing.modelsIn(value);
    const price = formatNumber(brief ? quote(one, brief) : one.priceCredits);
    const label = (
      <>
        {LABELS[value]}
        <span className="font-normal text-muted tabular-nums">
          {price}
          {!brief && one.inputRates && '+'}
          <span className="sr-only"> credits a picture</span>
        </span>
      </>
    );
    return { value, label };
  }

  const ids = { draft: model.draftModel, final: model.finalModel };
  const qualities = ['draft', 'final'] as const;
  return (
    <div className="flex items-center" title="Quality, and the credits for one picture">
      <Segments
        label="Quality"
        choices={qualities.map(choiceOf)}
        value={qualities.find((one) => ids[one] === model.id)}
        onChange={drawing.chooseQuality}
      />
    </div>
  );
}

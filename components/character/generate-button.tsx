import { Sparkles } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { ListedModel } from '@/components/credits/model-summary';
import { Button } from '@/components/ui/button';
import { countOf } from '@/lib/client/format';
import { DOUBLE_TAP_MS } from '@/lib/client/send-paid';
import { useSession } from '@/lib/client/session';
import { subjectOf, usePurchase, type Sitting } from './sitting';

interface GenerateButtonProps {
  sitting: Sitting;
  model: ListedModel | undefined;
  disabled: boolean;
}

export function GenerateButton({ sitting, model, disabled }: GenerateButtonProps): ReactNode {
  const { purchases } = useSession();
  const state = usePurchase(sitting)?.state.is;
  const [wasJustPressed, setJustPressed] = useState(false);

  function buy(): void {
    if (!model) return;
    setJustPressed(true);
    setTimeout(setJustPressed, DOUBLE_TAP_MS, false);
    void purchases.buy({ ...subjectOf(sitting), model: model.id });
  }

  return (
    <Button
      variant="primary"
      icon={Sparkles}
      busy={wasJustPressed || state === 'sending'}
      disabled={disabled || !model || state === 'unanswered'}
      onClick={buy}
      // A held Enter key clicks again and again.
      onKeyDown={(event) => event.repeat && event.key === 'Enter' && event.preventDefault()}
    >
      Generate{model && ` · ${countOf(model.priceCredits, 'credit')}`}
    </Button>
  );
}

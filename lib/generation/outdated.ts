import type { Placement } from '@/lib/assets/candidates';
import type { Flow } from '@/lib/flows/flow.contract';
import { wordingDigest as digest } from '@/lib/platform/ids';
import type { Look } from './looks.contract';

const REASONS = {
  description: 'The description has changed.',
  outfit: 'The outfit’s description has changed.',
  base: 'The kept picture that it was drawn from has changed.',
  sources: 'The source pictures have changed.',
  style: 'The series’ style has changed.',
  styleImage: 'The series’ style reference has changed.',
};
type Input = keyof typeof REASONS;

/** What a look is drawn from today. Names, the model and its own kept picture are no part of it. */
export function inputsOf(flow: Flow, look: Look): Record<Input, string> {
  const isStyle = look.design.kind === 'style';
  return {
    description: digest(look.design.visualDescription),
    outfit: digest(look.outfitDescription),
    base: digest(look.baseUri ?? ''),
    sources: digest(look.design.sourceImageUris.toSorted().join()),
    style: digest(isStyle ? '' : flow.visualStyle),
    styleImage: digest(isStyle ? '' : flow.styleImageUri),
  };
}

/** Why a picture no longer shows its look; undefined if it still does. An upload always does. */
export function whyOutdated(
  drawnFrom: Placement['inputs'],
  today: Record<Input, string>,
): string | undefined {
  if (!drawnFrom) return undefined;
  const changed = (Object.keys(REASONS) as Input[]).filter((key) => drawnFrom[key] !== today[key]);
  return changed.map((key) => REASONS[key]).join(' ') || undefined;
}

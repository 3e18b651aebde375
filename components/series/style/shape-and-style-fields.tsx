import { RadioGroup } from 'radix-ui';
import { useEffect, useId, useRef, type ReactNode } from 'react';
import { TextArea } from '@/components/ui/field';
import { KIND_WORDS } from '@/lib/client/designs';
import { useUnsentText } from '@/lib/client/use-unsent-text';
import { aspectRatioSchema, type Flow } from '@/lib/series/flow.contract';
import { RATIOS_CLASS, RatioOptions } from '../settings/aspect-ratio-choice';
import { StyleOptions, type StyleFields } from './style-options';

type ShapeAndStyle = StyleFields & Pick<Flow, 'aspectRatio'>;

interface ShapeAndStyleDraft {
  value: ShapeAndStyle;
  change: (change: Partial<ShapeAndStyle>) => void;
  /** Call it once the studio has taken the value. */
  markSent: () => void;
}

/** What is chosen in a dialog and not yet saved. It outlasts Escape, a reload and a refusal. */
export function useShapeAndStyleDraft(
  dialogId: string,
  usualRatio: Flow['aspectRatio'],
): ShapeAndStyleDraft {
  const fields = {
    aspectRatio: useUnsentText(`${dialogId} shape`),
    visualStyle: useUnsentText(`${dialogId} style`),
    styleImageUri: useUnsentText(`${dialogId} picture`),
  };
  return {
    value: {
      aspectRatio: aspectRatioSchema.catch(usualRatio).parse(fields.aspectRatio.text),
      visualStyle: fields.visualStyle.text,
      styleImageUri: fields.styleImageUri.text,
    },
    change: (change) =>
      Object.entries(change).forEach(([name, text]) =>
        fields[name as keyof ShapeAndStyle].type(text),
      ),
    markSent: () => Object.values(fields).forEach(({ markSent }) => markSent()),
  };
}

interface ShapeAndStyleFieldsProps {
  flowId?: string;
  draft: ShapeAndStyleDraft;
  /** Why the words of the style were refused. */
  error?: string;
}

export function ShapeAndStyleFields({ flowId, draft, error }: ShapeAndStyleFieldsProps): ReactNode {
  const shapeId = useId();
  const { value, change } = draft;
  const newest = useRef(value);
  useEffect(() => void (newest.current = value));
  return (
    <>
      <div>
        <p id={shapeId} className="mb-1.5 font-medium">
          Shape of the frames
        </p>
        <RadioGroup.Root
          aria-labelledby={shapeId}
          className={RATIOS_CLASS}
          value={value.aspectRatio}
          onValueChange={(aspectRatio: Flow['aspectRatio']) => change({ aspectRatio })}
        >
          <RatioOptions />
        </RadioGroup.Root>
      </div>
      <div>
        <p className="mb-1.5 font-medium">Style</p>
        <StyleOptions
          flowId={flowId}
          value={value}
          onChange={(changeOf) => change(changeOf(newest.current))}
        />
      </div>
      <TextArea
        label="Visual style"
        value={value.visualStyle}
        placeholder={`Or in your own words. ${KIND_WORDS.style.example}`}
        error={error}
        style={{ minHeight: '4rem' }}
        onChange={({ target }) => change({ visualStyle: target.value })}
      />
    </>
  );
}

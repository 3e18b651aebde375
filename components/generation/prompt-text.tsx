import type { ReactNode } from 'react';

/** A label is a few plain words, so a colon further into a line is the creator's own. */
const LABEL = /^[A-Z][a-z ]{2,20}:/;

/** A prompt as it is sent, a line for each part, with the labels set off. */
export function PromptText({ prompt }: { prompt: string }): ReactNode {
  return (
    <div className="flex flex-col gap-1 rounded-lg bg-well p-2.5 text-[13px] leading-5 wrap-anywhere">
      {prompt.split('\n').map((line, index) => {
        const [label = ''] = LABEL.exec(line) ?? [];
        return (
          <p key={index} className={label ? undefined : 'text-muted'}>
            <span className="font-medium text-muted">{label}</span>
            {line.slice(label.length)}
          </p>
        );
      })}
    </div>
  );
}

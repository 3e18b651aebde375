import { useEffect, type ChangeEvent, type ReactNode } from 'react';
import { Input, TextArea } from '@/components/ui/field';
import type { Draft } from '@/lib/client/drafts';
import { useCanEdit, useEntries, useSession } from '@/lib/client/session';
import {
  fieldKey,
  isSameText,
  lineLimitOf,
  readField,
  type TextField,
  type TextHolder,
} from '@/lib/client/text-field';
import { DraftTrouble } from './draft-trouble';
import { SaveStatus } from './save-status';

interface SavedFieldProps {
  holder: TextHolder;
  field: TextField;
  label: string;
  hint?: string;
  placeholder?: string;
  /** The id of a `datalist` of suggestions. */
  list?: string;
}

/** A text of a series that saves by itself. */
export function SavedField({ holder, field, ...labelling }: SavedFieldProps): ReactNode {
  const { drafts, shownFields } = useSession();
  const canEdit = useCanEdit();
  const key = fieldKey(field);
  const draft = useEntries(drafts).find((entry) => fieldKey(entry.field) === key);
  const saved = readField(holder, field) ?? '';
  // A saved draft stays until the series has caught up, or the old text would flash and move the caret.
  const isOvertaken =
    draft?.state.is === 'saved' &&
    holder.version >= draft.baseVersion &&
    !isSameText(draft.text, saved);
  const lineLimit = lineLimitOf(field);
  const current = isOvertaken ? undefined : draft;

  useEffect(() => shownFields.show(key), [shownFields, key]);
  useEffect(() => () => drafts.leave(key), [drafts, key]);

  const control = {
    ...labelling,
    // An example could be taken for the text itself by someone who cannot type over it.
    ...(!canEdit && { readOnly: true, placeholder: 'Not written yet', hint: undefined }),
    value: current?.text ?? saved,
    status: <SaveStatus progress={current && progressOf(current)} />,
    onChange: (event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) =>
      drafts.edit(field, event.target.value, holder.version),
    onBlur: () => void drafts.save(key),
  };

  return (
    <div className="flex flex-col gap-2">
      {/* A description has no maxLength, which would cut pasted text short without a word. */}
      {lineLimit ? <Input {...control} maxLength={lineLimit} /> : <TextArea {...control} />}
      {current && <DraftTrouble draft={current} />}
    </div>
  );
}

function progressOf({ state }: Draft): 'saving' | 'saved' | 'stuck' {
  return state.is === 'saving' || state.is === 'saved' ? state.is : 'stuck';
}

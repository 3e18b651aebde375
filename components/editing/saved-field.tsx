import { useEffect, useState, type ChangeEvent, type ReactNode } from 'react';
import { Input, TextArea } from '@/components/ui/field';
import type { Document } from '@/lib/client/edits/documents';
import { typedInto } from '@/lib/client/edits/typing';
import { useEdits } from '@/lib/client/edits/use-edits';
import { useCanEdit, useEntries, useSession } from '@/lib/client/session';
import {
  fieldKey,
  isSameText,
  lineLimitOf,
  readField,
  type TextField,
} from '@/lib/client/text-field';
import { DraftTrouble } from './draft-trouble';
import { SaveStatus } from './save-status';

interface SavedFieldProps {
  holder: Document;
  field: TextField;
  label: string;
  hint?: string;
  placeholder?: string;
}

/** A text of a series that saves by itself. */
export function SavedField({ holder, field, ...labelling }: SavedFieldProps): ReactNode {
  const { editor, shownFields } = useSession();
  const { queue, typing } = editor;
  const { history } = useEdits();
  const canEdit = useCanEdit();
  const key = fieldKey(field);
  const waiting = useEntries(queue);
  const edit = typedInto(waiting, field);
  const shown = readField(holder, field) ?? '';
  const [own, setOwn] = useState<{ key: string; text: string }>();
  const ownText = own?.key === key && isSameText(own.text, shown) ? own.text : undefined;
  // If an undo is queued after the typing, the document has the text to show.
  const newest = edit?.trouble || edit === waiting.at(-1) ? edit?.typed?.text : undefined;
  const isStuck = edit?.trouble || queue.isOffline();
  const lineLimit = lineLimitOf(field);

  useEffect(() => shownFields.show(key), [shownFields, key]);
  useEffect(() => () => typing.end(), [typing, key]);

  const control = {
    ...labelling,
    // In a read-only field, a placeholder could be mistaken for the text.
    ...(!canEdit && { readOnly: true, placeholder: 'Not written yet', hint: undefined }),
    'data-undoable': true,
    value: newest ?? ownText ?? shown,
    status: <SaveStatus progress={progress()} />,
    onChange({ target: { value: text } }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) {
      setOwn({ key, text });
      typing.type(field, text, holder, history);
    },
    onBlur: () => typing.end(),
  };

  function progress(): 'saving' | 'saved' | 'stuck' | undefined {
    if (edit) return isStuck ? 'stuck' : 'saving';
    return ownText === undefined ? undefined : 'saved';
  }

  return (
    <div className="flex flex-col gap-2">
      {/* A description has no maxLength, which would cut pasted text short without a word. */}
      {lineLimit ? <Input {...control} maxLength={lineLimit} /> : <TextArea {...control} />}
      {edit?.trouble && <DraftTrouble edit={edit} holder={holder} />}
    </div>
  );
}

import { Check } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Input, TextArea } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { ErrorNotice } from '@/components/ui/notice';
import { problemWith } from '@/lib/client/failures';
import type { Reply, Words } from '@/lib/reviews/client-review.contract';

interface ReplyFormProps {
  /** Those on what is shown. */
  replies: Reply[];
  name: string;
  text: string;
  onName: (name: string) => void;
  onText: (text: string) => void;
  onSend: (words: Words) => Promise<void>;
}

export function ReplyForm({
  replies,
  name,
  text,
  onName,
  onText,
  onSend,
}: ReplyFormProps): ReactNode {
  const [sending, setSending] = useState<'comment' | 'approval'>();
  const [error, setError] = useState<Error | null>(null);
  const hasApproved = replies.some(({ author, approves }) => approves && author === name.trim());
  const [nameProblem, textProblem] = [problemWith(error, 'name'), problemWith(error, 'text')];

  async function send(kind: 'comment' | 'approval'): Promise<void> {
    if (sending) return;
    setSending(kind);
    setError(null);
    try {
      await onSend({ name, text, approves: kind === 'approval' });
      onText('');
    } catch (thrown) {
      setError(thrown as Error);
    }
    setSending(undefined);
  }

  return (
    <Form onSubmit={() => void send('comment')}>
      <Input
        label="Your name"
        autoComplete="name"
        required
        value={name}
        error={nameProblem}
        onChange={({ target }) => onName(target.value)}
      />
      <TextArea
        label="Comment"
        value={text}
        readOnly={Boolean(sending)}
        error={textProblem}
        onChange={({ target }) => onText(target.value)}
      />
      {!nameProblem && !textProblem && <ErrorNotice error={error} />}
      <div className="grid grid-cols-2 gap-2">
        <Button type="submit" busy={sending === 'comment'}>
          Send comment
        </Button>
        <Button
          variant={hasApproved ? 'chosen' : 'primary'}
          icon={Check}
          disabled={hasApproved}
          busy={sending === 'approval'}
          onClick={() => void send('approval')}
        >
          {hasApproved ? 'Approved' : 'Approve'}
        </Button>
      </div>
      <p className="text-[13px] text-muted">
        A reply is recorded with your name and the date. Everyone with this link can read it.
      </p>
    </Form>
  );
}

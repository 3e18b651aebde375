import { Check } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Input, TextArea } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { ErrorNotice, Notice } from '@/components/ui/notice';
import { hasCode } from '@/lib/client/call';
import { problemWith } from '@/lib/client/failures';
import type { Reply } from '@/lib/reviews/client-review.contract';
import type { ReplyFields } from './use-client-words';

type Kind = 'comment' | 'approval' | 'withdrawal';

interface ReplyFormProps extends ReplyFields {
  /** The replies on the picture or shot that is shown. */
  replies: Reply[];
}

export function ReplyForm({
  replies,
  name,
  text,
  onName,
  onText,
  onSend,
}: ReplyFormProps): ReactNode {
  const [sending, setSending] = useState<Kind>();
  const [error, setError] = useState<Error | null>(null);
  const hasApproved = replies.some(({ author, approves }) => approves && author === name.trim());
  const [nameProblem, textProblem] = [problemWith(error, 'name'), problemWith(error, 'text')];

  async function send(kind: Kind): Promise<void> {
    if (sending) return;
    setSending(kind);
    setError(null);
    try {
      await onSend({ name, text, approves: kind === 'approval', withdraws: kind === 'withdrawal' });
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
      {hasCode(error, 'version_conflict') ? (
        <Notice tone="danger">{error.message} Look at it again.</Notice>
      ) : (
        !nameProblem && !textProblem && <ErrorNotice error={error} />
      )}
      <div className="grid grid-cols-2 gap-2">
        <Button type="submit" busy={sending === 'comment'}>
          Send comment
        </Button>
        <Button
          variant={hasApproved ? 'secondary' : 'primary'}
          icon={hasApproved ? undefined : Check}
          busy={sending === 'approval' || sending === 'withdrawal'}
          onClick={() => void send(hasApproved ? 'withdrawal' : 'approval')}
        >
          {hasApproved ? 'Withdraw approval' : 'Approve'}
        </Button>
      </div>
      <p className="text-[13px] text-muted">
        A reply is recorded with your name and the date. Everyone with this link can read it.
      </p>
    </Form>
  );
}

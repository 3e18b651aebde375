import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { ErrorNotice, Notice } from '@/components/ui/notice';

interface TestResultProps {
  test: { data?: { ok: boolean; problem?: string }; error: Error | null };
  success: string;
}

export function TestResult({ test: { data, error }, success }: TestResultProps): ReactNode {
  if (!data) return <ErrorNotice error={error} />;
  if (!data.ok) return <Notice tone="danger">The test failed. {data.problem}</Notice>;
  return (
    <p role="status" className="flex gap-2 text-[13px] leading-5">
      <CircleCheck className="mt-0.5 size-4 shrink-0 text-accent-ink" />
      {success}
    </p>
  );
}

import type { FieldProblem } from '@/lib/platform/errors';
import { ApiError, ConnectionError, hasCode } from './call';

/** The same call may well work in a moment. */
export function isPassing(error: unknown): boolean {
  return (
    error instanceof ConnectionError || hasCode(error, 'internal') || hasCode(error, 'rate_limited')
  );
}

/** The address names something that is not there, or that could not be. */
export function isMissing(error: unknown): boolean {
  return hasCode(error, 'not_found') || hasCode(error, 'invalid_input');
}

/** Doubles from half a second, and stops growing while a person would still wait for it. */
export function retryDelayMs(failures: number): number {
  return Math.min(500 * 2 ** failures, 8_000);
}

export function fieldProblems(error: unknown): FieldProblem[] {
  return hasCode(error, 'invalid_input') ? ((error.body.fields ?? []) as FieldProblem[]) : [];
}

/** What to show under a form's field, if the error is about it. */
export function problemWith(error: unknown, field: string): string | undefined {
  return fieldProblems(error)[0]?.path === field ? explain(error) : undefined;
}

/** What to show at the end of a form: an error that is about none of its fields. */
export function formProblem(error: Error | null): Error | null {
  return fieldProblems(error).length === 0 ? error : null;
}

/** One sentence for a person. The paths and the `next` of an error are written for programs. */
export function explain(error: unknown): string {
  if (error instanceof ConnectionError) return `${error.message} Check your connection.`;
  if (!(error instanceof ApiError)) return 'Something went wrong.';
  if (error.body.code === 'version_conflict')
    return 'Someone else has just changed this. Look again.';
  const [problem] = fieldProblems(error);
  if (!problem) return error.message;
  const sentence = /^(must|is) /.test(problem.message)
    ? `This ${problem.message}`
    : problem.message;
  return sentence.replace(/^./, (first) => first.toUpperCase()).replace(/\.?$/, '.');
}

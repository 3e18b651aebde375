import { AppError } from './errors';
import { newId } from './ids';

export function logError(what: string, error: unknown): void {
  console.error(`${new Date().toISOString()} ${what}:`, error);
}

/** Passes a refusal through. Anything else is logged, and the caller gets only a reference to it. */
export function toAppError(error: unknown): AppError {
  if (error instanceof AppError) return error;
  const reference = newId('err');
  logError(reference, error);
  return new AppError('internal', `The studio ran into a fault (${reference}).`, { reference });
}

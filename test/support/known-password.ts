import { vi } from 'vitest';
import * as passwords from '@/lib/accounts/passwords';
import { ADMIN } from './api';

const { hashPassword, verifyPassword } = passwords;
let known: Promise<string> | undefined;

/**
 * Nearly every account in the tests has the same password, and hashing it each time was an eighth
 * of the run. So a process hashes it once, at full cost. Other passwords and hashes take the usual way.
 */
export function rememberKnownPassword(): void {
  vi.spyOn(passwords, 'hashPassword').mockImplementation((password) =>
    password === ADMIN.password ? (known ??= hashPassword(password)) : hashPassword(password),
  );
  vi.spyOn(passwords, 'verifyPassword').mockImplementation(
    async (password, hash) =>
      (password === ADMIN.password && hash !== undefined && hash === (await known)) ||
      verifyPassword(password, hash),
  );
}

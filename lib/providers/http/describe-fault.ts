import { messageOf, systemCode } from '@/lib/rules/errors';

const CAUSES: [code: RegExp, words: string][] = [
  [/^ECONNREFUSED$/, 'nothing listens at its address'],
  [/^(ENOTFOUND|EAI_AGAIN)$/, 'its name was not found'],
  [/^E(HOST|NET)UNREACH$/, 'its machine is off, or no network leads to it'],
  [/^(ETIMEDOUT|UND_ERR_(CONNECT|HEADERS)_TIMEOUT)$/, 'it did not answer in time'],
  [/^(ECONNRESET|EPIPE|UND_ERR_SOCKET)$/, 'it closed the connection'],
  [/^ERR_SSL_WRONG_VERSION_NUMBER$/, 'it does not speak HTTPS'],
  [/CERT|^UNABLE_TO_/, 'its certificate is not trusted'],
];

/** Why a connection failed: in words, and by its code only where there are none. */
export function describeFault(error: unknown): string {
  const code = systemCode(error);
  if (!code) return 'it gave no usable answer';
  return CAUSES.find(([codes]) => codes.test(code))?.[1] ?? code;
}

/** Why a proxy opened no tunnel. undici gives its status only in a message. */
export function describeProxyFault(error: unknown): string {
  const status = /^Proxy response \((\d+)\)/.exec(messageOf(error))?.[1];
  if (status === '407') return 'it wants a valid user name and password';
  return status ? `it answered HTTP ${status}` : describeFault(error);
}

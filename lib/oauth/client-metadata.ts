import { errors, type ClientMetadata } from 'oidc-provider';

/** Enough for a product's name, and too little for a message to whoever reads the consent page. */
const MAX_NAME_CHARACTERS = 60;
const MAX_METADATA_BYTES = 8 * 1024;

/** Logos, contacts and the like are never shown, and a `scope` is for the person to decide. */
const KEPT = new Set([
  'client_id',
  'client_id_issued_at',
  'client_name',
  'client_secret',
  'client_secret_expires_at',
  'jwks',
  'jwks_uri',
  'redirect_uris',
  'token_endpoint_auth_method',
  'token_endpoint_auth_methods_supported',
  'token_endpoint_auth_signing_alg',
]);

/** One visible line, without characters that could reverse the direction of the text around it. */
function plainName(name: string): string | undefined {
  const line = name.replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}\s]+/gu, ' ').trim();
  return [...line].slice(0, MAX_NAME_CHARACTERS).join('').trim() || undefined;
}

/**
 * Reduces what a client says of itself to what the studio uses, so that none is refused over a
 * field that makes no difference here. The library then fills in its defaults and validates.
 */
export function trimMetadata(metadata: ClientMetadata): void {
  for (const field of Object.keys(metadata)) if (!KEPT.has(field)) delete metadata[field];
  const { client_name: name, redirect_uris: callbacks } = metadata;
  metadata.client_name = typeof name === 'string' ? plainName(name) : undefined;
  if (Buffer.byteLength(JSON.stringify(metadata)) > MAX_METADATA_BYTES) {
    throw new errors.InvalidClientMetadata(
      `the client's metadata is over the limit of ${MAX_METADATA_BYTES / 1024} KB`,
    );
  }
  // A URL parser skips some of these, so the address that is checked would not be the one stored.
  if (Array.isArray(callbacks) && callbacks.some((uri) => /[^!-~]/.test(String(uri))))
    throw new errors.InvalidClientMetadata('redirect_uris must be plain ASCII, without spaces');
}

import { z } from 'zod';
import { emailSchema, nameSchema } from '@/lib/platform/fields.contract';
import { normaliseEmail } from './addresses';

const personSchema = z.object({
  sub: z.string().min(1),
  email: emailSchema.transform(normaliseEmail),
  name: nameSchema.optional().catch(undefined),
});
type Person = z.infer<typeof personSchema>;

// Amazon Cognito sends "true" as a string.
const affirmed = z.literal([true, 'true']);

const verifiedSchema = personSchema.extend({ email_verified: affirmed });

const entraSchema = z.looseObject({
  iss: z.string(),
  tid: z.string(),
  /** Who checked the password, where that is not the tenant. */
  idp: z.string().optional(),
  /** Whether the owner of the address's domain is verified. An optional claim, sent in several forms. */
  xms_edov: z.literal([true, 'true', 1, '1']).optional(),
  email_verified: affirmed.optional(),
});

/** The tenant vouches for its members' addresses. A guest's comes from elsewhere, and needs proof. */
function personOfTenant(tenant: string, claims: unknown): Person | undefined {
  const token = entraSchema.safeParse(claims).data;
  if (token?.tid.toLowerCase() !== tenant) return undefined;
  const { iss, idp = iss } = token;
  const isMember = idp === iss || idp === `https://sts.windows.net/${tenant}/`;
  if (!isMember && !token.xms_edov) return undefined;
  // A member without a mailbox has only a sign-in name, whose domain is the tenant's.
  const email = token.email ?? (isMember ? token.preferred_username : undefined);
  return personSchema.safeParse({ ...token, email }).data;
}

/** Undefined unless the provider vouches for the address. Entra ID sends no `email_verified`. */
export function verifiedPerson(claims: unknown, entraTenant?: string): Person | undefined {
  return entraTenant ? personOfTenant(entraTenant, claims) : verifiedSchema.safeParse(claims).data;
}

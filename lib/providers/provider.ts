import type { Prisma } from '@/prisma/client/client';
import type { Model } from './catalog/model.contract';

/** What an attempt asks for, apart from its pictures. */
export interface Submission {
  /** Unique to the attempt, and stored before anything is sent. */
  attemptId: string;
  model: Model;
  prompt: string;
  /** One of the keys of the model's `sizes`. */
  aspectRatio: string;
}

export interface Picture {
  bytes: Buffer;
  mimeType: string;
}

export interface DrawRequest extends Submission {
  /** For an edit, the first is the picture to change. */
  references: (Picture & { label: string })[];
  /** Transparent where the first reference may change. Only for a model that `takesMask`. */
  mask?: Picture;
}

/**
 * What a provider gave us to ask about a request with. Its fields are the adapter's own, except
 * `resultUrl`, which says that the picture is ready to be downloaded, and `obstacle`, which tells
 * a person why it may not be.
 */
export type Handle = Record<string, string>;

/** What the provider said about the request's cost, for checking its invoice. */
export interface Bill {
  providerRequestId?: string;
  usage?: Prisma.InputJsonObject;
  costUsd?: number;
}

export type Accepted = Bill & { kind: 'accepted'; handle: Handle };
export type Completed = Bill & { kind: 'completed'; bytes: Buffer };
/** There is proof that nothing was accepted, and another try may work. */
export type Refused = Bill & {
  kind: 'refused';
  /** A 429; no connection, so that nothing was sent; or the provider's own word that it is overloaded. */
  cause: 'rate_limit' | 'unreachable' | 'busy';
  reason: string;
  /** How long the provider asked to wait, if it said. */
  retryAfterMs?: number;
};
/** Final. */
export type Rejected = Bill & {
  kind: 'rejected';
  code: string;
  reason: string;
  mayBeBilled: boolean;
};
/** The provider may have accepted it, so it is never sent again. */
export type Unknown = Bill & { kind: 'unknown'; reason: string };

export type Outcome = Accepted | Completed | Refused | Rejected | Unknown;

/** An accepted request, when asked about. A new handle is stored before it is used. */
export type Progress =
  Completed | Rejected | { kind: 'pending'; handle?: Handle } | { kind: 'stopped' };

export interface Provider {
  /** The paid call. Whatever it throws counts as `unknown`. */
  submit(request: DrawRequest): Promise<Outcome>;
  /** Whether the model sees what is transparent in this reference. If not, it gets it on white. */
  readsAlpha?(request: DrawRequest, index: number): boolean;
  /** Free and safe to repeat. If it throws, it is asked again later. */
  poll?(handle: Handle): Promise<Progress>;
  /** Asks the provider to stop, and says whether it confirmed that it did. */
  cancel?(handle: Handle): Promise<boolean>;
  /** Searches for a request whose reply was lost. Finding nothing proves nothing. */
  lookUp?(submission: Submission, sentAt: Date): Promise<Accepted | Rejected | null>;
  /** Tries the key and the address for free, and says what is wrong, if anything. */
  check?(): Promise<string | undefined>;
}

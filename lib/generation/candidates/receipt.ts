import { orderOf } from '@/lib/jobs/kinds/kinds';
import { isPicture } from '@/lib/jobs/kinds/picture';
import type { ReferenceUse } from '@/lib/rules/reference-uses';
import type { Prisma } from '@/prisma/client/client';

const IN_ORDER = { orderBy: { position: 'asc' } } as const;

export const RECEIPT_DETAILS = {
  job: {
    select: {
      id: true,
      kind: true,
      order: true,
      provider: true,
      priceCredits: true,
      references: IN_ORDER,
    },
  },
  importedReceipt: { include: { references: IN_ORDER } },
} as const satisfies Prisma.AssetInclude;

export interface Receipt {
  model: string;
  provider: string;
  prompt: string;
  aspectRatio: string;
  priceCredits: number;
  /** No `assetId` where an archive came without that picture. */
  references: {
    label: string;
    assetId: string | null;
    sha256: string;
    use?: ReferenceUse | null;
  }[];
}

/** How a picture was drawn, by a job here or in the studio that its archive came from. */
export function receiptOf({
  job,
  importedReceipt,
}: Prisma.AssetGetPayload<{ include: typeof RECEIPT_DETAILS }>): Receipt | undefined {
  const order = job && orderOf(job);
  if (job && order && isPicture(order)) {
    const { model, prompt, aspectRatio } = order;
    const { provider, priceCredits, references } = job;
    return { model: model.id, provider, prompt, aspectRatio, priceCredits, references };
  }
  if (!importedReceipt) return undefined;
  const { workspaceId, pictureId, ...receipt } = importedReceipt;
  return receipt;
}

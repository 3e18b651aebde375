import type { PurchaseServices } from '@/lib/jobs/run/dispatcher';
import { defineOperation } from '@/lib/platform/define-operation';
import { buyPicture } from './buy-picture';
import { generateImageContract as contract } from './generate-image.contract';

export const generateImage = defineOperation(
  contract,
  (services: PurchaseServices, call, input) => {
    const { requestId, waitSeconds, maxCredits, references, ...request } = input;
    return buyPicture(
      services,
      call,
      { operation: contract.name, requestId, waitSeconds, maxCredits },
      { ...request, edit: false, pictures: references },
    );
  },
);

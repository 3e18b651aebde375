import type { PurchaseServices } from '@/lib/jobs/run/dispatcher';
import { defineOperation } from '@/lib/platform/define-operation';
import { buyPicture } from './buy-picture';
import { editImageContract as contract } from './edit-image.contract';

export const editImage = defineOperation(contract, (services: PurchaseServices, call, input) => {
  const { requestId, waitSeconds, maxCredits, image, references, instruction, ...rest } = input;
  const request = { ...rest, prompt: instruction, edit: true, pictures: [image, ...references] };
  return buyPicture(
    services,
    call,
    { operation: contract.name, requestId, waitSeconds, maxCredits },
    request,
  );
});

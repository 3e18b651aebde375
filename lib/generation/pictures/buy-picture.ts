import type { Job } from '@/lib/jobs/job.contract';
import type { PurchaseServices } from '@/lib/jobs/run/dispatcher';
import type { Call } from '@/lib/platform/caller';
import { defineOperation } from '@/lib/platform/define-operation';
import { buyOne, type Terms } from '../buy-one';
import { editImageContract, generateImageContract } from './buy-picture.contract';
import { picturePurchase, withoutDefaults, type PictureRequest } from './picture-purchase';

function buyPicture(
  services: PurchaseServices,
  call: Call,
  terms: Terms,
  request: PictureRequest,
): Promise<Job> {
  return buyOne(services, call, { ...terms, input: withoutDefaults(request) }, (tx, catalog) =>
    picturePurchase(tx, call.caller, catalog, request),
  );
}

export const generateImage = defineOperation(
  generateImageContract,
  (services: PurchaseServices, call, input) => {
    const { requestId, waitSeconds, maxCredits, references, ...request } = input;
    return buyPicture(
      services,
      call,
      { operation: generateImageContract.name, requestId, waitSeconds, maxCredits },
      { ...request, edit: false, pictures: references },
    );
  },
);

export const editImage = defineOperation(
  editImageContract,
  (services: PurchaseServices, call, input) => {
    const { requestId, waitSeconds, maxCredits, image, references, instruction, ...rest } = input;
    const request = { ...rest, prompt: instruction, edit: true, pictures: [image, ...references] };
    return buyPicture(
      services,
      call,
      { operation: editImageContract.name, requestId, waitSeconds, maxCredits },
      request,
    );
  },
);

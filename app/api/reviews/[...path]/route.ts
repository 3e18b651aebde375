import { host } from '@/app/host';

function answer(request: Request): Promise<Response> {
  return host().doors.review(request);
}

export { answer as GET, answer as POST };

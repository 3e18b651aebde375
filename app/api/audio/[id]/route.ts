import { host } from '@/app/host';

export function GET(request: Request): Promise<Response> {
  return host().doors.audio(request);
}

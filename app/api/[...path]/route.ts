import { serveApi } from '@/app/host';

// lib/server/routes.ts lists the addresses, and the methods that each one takes.
export {
  serveApi as GET,
  serveApi as HEAD,
  serveApi as POST,
  serveApi as PUT,
  serveApi as PATCH,
  serveApi as DELETE,
  serveApi as OPTIONS,
};

export { serveApi as POST } from '@/app/host';

export { serveAuth as GET, serveAuth as POST } from '@/app/auth';

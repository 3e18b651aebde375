export { DeadLink as default } from '@/components/client-review/dead-link';

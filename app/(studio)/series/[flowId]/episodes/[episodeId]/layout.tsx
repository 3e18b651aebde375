export { EpisodeProvider as default } from '@/components/editing/providers';

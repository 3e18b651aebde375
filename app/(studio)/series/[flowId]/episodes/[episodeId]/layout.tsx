export { EpisodeFrame as default } from '@/components/editing/episode-frame';

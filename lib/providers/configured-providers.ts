import type { Settings } from '@/lib/platform/settings';
import { openAiProvider } from './openai';
import type { Providers } from './provider';
import { sketchProvider } from './sketch/adapter';

export function configuredProviders(settings: Settings): Providers {
  const { OPENAI_API_KEY, OPENAI_BASE_URL } = settings;
  return {
    sketch: sketchProvider,
    ...(OPENAI_API_KEY && { openai: openAiProvider(OPENAI_API_KEY, OPENAI_BASE_URL) }),
  };
}

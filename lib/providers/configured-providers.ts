import type { Settings } from '@/lib/platform/settings';
import { comfyUiProvider } from './comfyui/adapter';
import { readGraphs } from './comfyui/read-graphs';
import { falProvider } from './fal/adapter';
import { geminiProvider } from './gemini';
import { openAiProvider } from './openai';
import type { Providers } from './provider';
import { sketchProvider } from './sketch/adapter';

export function configuredProviders(settings: Settings): Providers {
  const { OPENAI_API_KEY, OPENAI_BASE_URL, GEMINI_API_KEY, GEMINI_BASE_URL } = settings;
  const { FAL_KEY, FAL_BASE_URL, COMFYUI_URL, COMFYUI_GRAPHS } = settings;
  const ownGraphs = COMFYUI_GRAPHS?.length ? readGraphs(COMFYUI_GRAPHS) : undefined;
  return {
    sketch: sketchProvider,
    // A self-hosted server that speaks OpenAI's format needs no key.
    ...((OPENAI_API_KEY ?? OPENAI_BASE_URL) && {
      openai: openAiProvider(OPENAI_API_KEY, OPENAI_BASE_URL),
    }),
    ...(GEMINI_API_KEY && { gemini: geminiProvider(GEMINI_API_KEY, GEMINI_BASE_URL) }),
    ...(FAL_KEY && { fal: falProvider(FAL_KEY, FAL_BASE_URL) }),
    ...(COMFYUI_URL && { comfyui: comfyUiProvider(COMFYUI_URL, ownGraphs) }),
  };
}

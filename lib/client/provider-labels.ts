import type { ProviderName } from '@/lib/providers/catalog/model.contract';

export const PROVIDER_LABELS: Record<ProviderName, string> = {
  sketch: 'Sketch',
  openai: 'OpenAI',
  gemini: 'Gemini',
  fal: 'fal',
  comfyui: 'ComfyUI',
};

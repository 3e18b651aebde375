import { startComfyUiDouble } from './comfyui';
import { startFalDouble } from './fal';
import { startGeminiDouble } from './gemini';
import { startOpenAiDouble } from './openai';

/** Each provider with its double and one of its shipped models, for tests that hold for them all. */
export const PROVIDERS = [
  {
    provider: 'openai',
    model: 'gpt-image-2.6-sunburst',
    mode: 'sync',
    start: startOpenAiDouble,
    canLookUp: false,
  },
  {
    provider: 'gemini',
    model: 'gemini-nano-banana-3',
    mode: 'sync',
    start: startGeminiDouble,
    canLookUp: false,
  },
  {
    provider: 'fal',
    model: 'fal-nano-banana-2.1',
    mode: 'async',
    start: startFalDouble,
    canLookUp: true,
  },
  {
    provider: 'comfyui',
    model: 'comfyui',
    mode: 'async',
    start: startComfyUiDouble,
    canLookUp: true,
  },
];

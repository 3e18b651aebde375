import type { Graph, Graphs } from './graph';

const size = { width: '{{width}}', height: '{{height}}' };

/** Enough to follow the prompt, while the reference's layout and colours remain. */
const DENOISE_FROM_REFERENCE = 0.7;

/** Built-in nodes only. `start` holds the node 5, which gives the sampler its first latent. */
function checkpointGraph(start: Graph, denoise: number): Graph {
  return {
    1: { class_type: 'CheckpointLoaderSimple', inputs: { ckpt_name: '{{model}}' } },
    2: { class_type: 'CLIPTextEncode', inputs: { clip: ['1', 1], text: '{{prompt}}' } },
    3: { class_type: 'CLIPTextEncode', inputs: { clip: ['1', 1], text: '' } },
    4: {
      class_type: 'KSampler',
      inputs: {
        model: ['1', 0],
        positive: ['2', 0],
        negative: ['3', 0],
        latent_image: ['5', 0],
        seed: '{{seed}}',
        steps: 25,
        cfg: 7,
        sampler_name: 'euler',
        scheduler: 'normal',
        denoise,
      },
    },
    ...start,
    6: { class_type: 'VAEDecode', inputs: { samples: ['4', 0], vae: ['1', 2] } },
    7: { class_type: 'SaveImage', inputs: { images: ['6', 0], filename_prefix: 'flow-studio' } },
  };
}

const FROM_NOISE: Graph = {
  5: { class_type: 'EmptyLatentImage', inputs: { ...size, batch_size: 1 } },
};

const FROM_REFERENCE: Graph = {
  5: { class_type: 'VAEEncode', inputs: { pixels: ['8', 0], vae: ['1', 2] } },
  8: {
    class_type: 'ImageScale',
    inputs: { image: ['9', 0], ...size, upscale_method: 'lanczos', crop: 'center' },
  },
  9: { class_type: 'LoadImage', inputs: { image: '{{reference1}}' } },
};

export const DEFAULT_GRAPHS: Graphs = new Map([
  [0, checkpointGraph(FROM_NOISE, 1)],
  [1, checkpointGraph(FROM_REFERENCE, DENOISE_FROM_REFERENCE)],
]);

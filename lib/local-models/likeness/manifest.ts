/** DINOv2-small, as its makers publish it. `network.ts` builds the graph around these weights. */
export const LIKENESS_MODEL = {
  repo: 'facebook/dinov2-small',
  revision: 'ed25f3a31f01632728cabb09d1542f84ab7b0056',
  file: 'model.safetensors',
  bytes: 88_249_960,
  sha256: 'ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1',
  licence: 'Apache-2.0',
} as const;

/** Raise this with any change that moves a score or a verdict, so that stored ones are redone. */
export const LIKENESS_VERSION = 2;

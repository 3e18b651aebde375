import { availableParallelism } from 'node:os';
import { env, InferenceSession, Tensor } from 'onnxruntime-web';
import { LIKENESS_MODEL } from './manifest';
import { OnnxGraph } from './onnx-graph';

/** The network describes each square of this many pixels a side. */
export const PATCH_PIXELS = 14;
/** The numbers that describe a patch. */
export const FEATURES = 384;

const LAYERS = 12;
const HEADS = 6;
/** The network learnt a position for each patch of a square with this many a side. */
const TRAINED_PATCHES = 37;
const CHANNEL_MEANS = [0.485, 0.456, 0.406];
const CHANNEL_DEVIATIONS = [0.229, 0.224, 0.225];

/** RGB bytes, row by row. Both sides are whole numbers of patches. */
export interface Pixels {
  rgb: Uint8Array;
  width: number;
  height: number;
}

/** Gives the features of the whole picture, and then those of each patch, row by row. */
export type Network = (pixels: Pixels) => Promise<Float32Array>;

export async function openNetwork(weights: Buffer): Promise<Network> {
  // On one core a frame of two figures takes over a second. Any further cores stay free for requests.
  env.wasm.numThreads = Math.min(2, availableParallelism());
  const session = await InferenceSession.create(buildModel(weights), {
    externalData: [{ path: LIKENESS_MODEL.file, data: weights }],
  });
  return async (pixels) => {
    const grid = [1, FEATURES, pixels.height / PATCH_PIXELS, pixels.width / PATCH_PIXELS];
    const outputs = await session.run({
      pixels: new Tensor(normalise(pixels), [1, 3, pixels.height, pixels.width]),
      grid: new Tensor('int64', grid),
    });
    return Object.values(outputs)[0]!.data as Float32Array;
  };
}

function normalise({ rgb }: Pixels): Float32Array {
  const count = rgb.length / 3;
  const planes = new Float32Array(rgb.length);
  for (let channel = 0; channel < 3; channel++)
    for (let pixel = 0; pixel < count; pixel++)
      planes[channel * count + pixel] =
        (rgb[pixel * 3 + channel]! / 255 - CHANNEL_MEANS[channel]!) / CHANNEL_DEVIATIONS[channel]!;
  return planes;
}

/** DINOv2's vision transformer. Between layers, a value has one row for each token. */
function buildModel(safetensors: Buffer): Uint8Array {
  const graph = new OnnxGraph(LIKENESS_MODEL.file, safetensors);
  let tokens = embed(graph);
  for (let index = 0; index < LAYERS; index++) {
    const layer = `encoder.layer.${index}`;
    const add = (change: string, scale: string) =>
      graph.apply('Add', [tokens, graph.apply('Mul', [change, graph.weight(`${layer}.${scale}`)])]);
    const attended = attend(graph, norm(graph, tokens, `${layer}.norm1`), `${layer}.attention`);
    tokens = add(attended, 'layer_scale1.lambda1');
    const wide = linear(graph, norm(graph, tokens, `${layer}.norm2`), `${layer}.mlp.fc1`);
    const narrow = linear(graph, graph.apply('Gelu', [wide]), `${layer}.mlp.fc2`);
    tokens = add(narrow, 'layer_scale2.lambda1');
  }
  return graph.encode(
    [
      { name: 'pixels', type: 'float', shape: [1, 3, null, null] },
      { name: 'grid', type: 'int', shape: [4] },
    ],
    { name: norm(graph, tokens, 'layernorm'), type: 'float', shape: [null, FEATURES] },
  );
}

/** A token for the whole picture and one for each patch, with positions stretched to the grid. */
function embed(graph: OnnxGraph): string {
  const weight = (name: string) => graph.weight(`embeddings.${name}`);
  const reshape = (value: string, ...shape: number[]) =>
    graph.apply('Reshape', [value, graph.ints(...shape)]);
  const positions = reshape(weight('position_embeddings'), -1, FEATURES);
  const rows = (from: number, to: number) =>
    graph.apply('Slice', [positions, graph.ints(from), graph.ints(to)]);

  const trained = graph.apply('Transpose', [rows(1, 1 + TRAINED_PATCHES ** 2)]);
  const square = reshape(trained, 1, FEATURES, TRAINED_PATCHES, TRAINED_PATCHES);
  const stretched = graph.apply('Resize', [square, '', '', 'grid'], { mode: 'cubic' });
  const projected = graph.apply(
    'Conv',
    [
      'pixels',
      weight('patch_embeddings.projection.weight'),
      weight('patch_embeddings.projection.bias'),
    ],
    { strides: [PATCH_PIXELS, PATCH_PIXELS] },
  );
  const placed = reshape(graph.apply('Add', [projected, stretched]), FEATURES, -1);
  const whole = graph.apply('Add', [reshape(weight('cls_token'), 1, FEATURES), rows(0, 1)]);
  return graph.apply('Concat', [whole, graph.apply('Transpose', [placed])], { axis: 0 });
}

function attend(graph: OnnxGraph, tokens: string, name: string): string {
  const headFeatures = FEATURES / HEADS;
  const heads = (part: string, perm: number[]) => {
    const joined = linear(graph, tokens, `${name}.attention.${part}`);
    const split = graph.apply('Reshape', [joined, graph.ints(-1, HEADS, headFeatures)]);
    return graph.apply('Transpose', [split], { perm });
  };
  const queries = graph.apply('Mul', [
    heads('query', [1, 0, 2]),
    graph.float(headFeatures ** -0.5),
  ]);
  const scores = graph.apply('MatMul', [queries, heads('key', [1, 2, 0])]);
  const mixed = graph.apply('MatMul', [
    graph.apply('Softmax', [scores]),
    heads('value', [1, 0, 2]),
  ]);
  const byToken = graph.apply('Transpose', [mixed], { perm: [1, 0, 2] });
  const joined = graph.apply('Reshape', [byToken, graph.ints(-1, FEATURES)]);
  return linear(graph, joined, `${name}.output.dense`);
}

function linear(graph: OnnxGraph, tokens: string, name: string): string {
  const weights = [graph.weight(`${name}.weight`), graph.weight(`${name}.bias`)];
  return graph.apply('Gemm', [tokens, ...weights], { transB: 1 });
}

function norm(graph: OnnxGraph, tokens: string, name: string): string {
  const weights = [graph.weight(`${name}.weight`), graph.weight(`${name}.bias`)];
  return graph.apply('LayerNormalization', [tokens, ...weights], { epsilon: 1e-6 });
}

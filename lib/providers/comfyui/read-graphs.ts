import { readFileSync } from 'node:fs';
import { StartupError, systemCode } from '@/lib/rules/errors';
import { graphSchema, markersOf, referenceMarker, type Graph, type Graphs } from './graph';

/** Without a new seed, ComfyUI would hand back the picture that it drew the last time. */
const REQUIRED_MARKERS = ['prompt', 'seed'];
const OPTIONAL_MARKERS = ['width', 'height', 'model'];

function fail(path: string, problem: string): never {
  throw new StartupError(`The graph ${path} in COMFYUI_GRAPHS ${problem}.`);
}

function parseGraph(path: string): Graph {
  try {
    return graphSchema.parse(JSON.parse(new TextDecoder().decode(readFileSync(path))));
  } catch (error) {
    const code = systemCode(error);
    if (code) fail(path, `cannot be read (${code})`);
    fail(path, `is not in ComfyUI's API format: save it with "Export (API)"`);
  }
}

function linksOf(node: Graph[string]): string[] {
  return Object.values(node.inputs).flatMap((input) =>
    Array.isArray(input) ? String(input[0]) : [],
  );
}

/** The node that saves the picture, and all that it is made from. */
function leadingToPicture(path: string, graph: Graph): Graph {
  const linked = new Set(Object.values(graph).flatMap(linksOf));
  const savers = Object.entries(graph)
    .filter(([id, node]) => /save/i.test(node.class_type) && !linked.has(id))
    .map(([id]) => id);
  if (savers.length !== 1) fail(path, `must end in one Save Image node, and has ${savers.length}`);
  const needed = new Set(savers);
  for (const id of needed) {
    const node = graph[id];
    if (node) linksOf(node).forEach((source) => needed.add(source));
  }
  return Object.fromEntries(Object.entries(graph).filter(([id]) => needed.has(id)));
}

function readGraph(path: string): { graph: Graph; references: number } {
  const whole = parseGraph(path);
  const graph = leadingToPicture(path, whole);
  const marked = [...markersOf(whole)];
  const references = marked.filter((name) => /^reference[1-9]\d*$/.test(name));
  const required = [
    ...REQUIRED_MARKERS,
    ...references.map((_name, index) => referenceMarker(index)),
  ];
  const effective = markersOf(graph);
  const missing = required.find((name) => !effective.has(name));
  if (missing) fail(path, `needs {{${missing}}} in a node that leads to the saved picture`);
  const unknown = marked.find((name) => ![...required, ...OPTIONAL_MARKERS].includes(name));
  if (unknown) fail(path, `has the marker {{${unknown}}}, which docs/providers.md does not list`);
  return { graph, references: references.length };
}

/** The user's exported graphs. Each is checked now, so that none can ignore a prompt or a reference. */
export function readGraphs(paths: string[]): Graphs {
  const graphs: Graphs = new Map();
  for (const path of paths) {
    const { graph, references } = readGraph(path);
    if (graphs.has(references))
      fail(
        path,
        `takes as many references (${references}) as an earlier one: name only one of them`,
      );
    graphs.set(references, graph);
  }
  return graphs;
}

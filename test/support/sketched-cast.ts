import { drawSketch } from '@/lib/sketch/draw-sketch';

const PEOPLE = {
  Mara: 'A woman with brown skin, short black curls, a yellow coat and black trousers.',
  Theo: 'An old man with pale skin, a white beard, a blue sweater and brown trousers.',
  Stranger: 'A girl with pale skin, long red hair and a green dress.',
};

const sheetOf = (name) =>
  drawSketch({
    prompt: `Character: ${PEOPLE[name]}`,
    seed: 7,
    references: [],
    width: 768,
    height: 768,
  });

/** A frame with these people in it. The seed makes each file another one. */
export async function frameOf(names: string[], seed = 1) {
  const lines = names.map((name) => `Cast: ${name} — ${PEOPLE[name]}`);
  return drawSketch({
    prompt: [
      'A storyboard frame.',
      'Camera: Full',
      'Action: They wait.',
      'Setting: EXT. HILLS - DAY',
      ...lines,
    ].join('\n'),
    seed,
    references: await Promise.all(
      names.map(async (label) => ({ label, bytes: await sheetOf(label) })),
    ),
    width: 1024,
    height: 576,
  });
}

export async function uploadBytes(client, bytes: Buffer, fields = {}): Promise<string> {
  const contentBase64 = bytes.toString('base64');
  return (await client.call('upload_image', { fileName: 'a.png', contentBase64, ...fields })).uri;
}

/** Mara and Theo, each with a kept reference, as `save_flow` takes them. */
export function sketchedCast(client) {
  return Promise.all(
    ['Mara', 'Theo'].map(async (name) => ({
      name,
      visualDescription: PEOPLE[name],
      referenceImageUri: await uploadBytes(client, await sheetOf(name)),
    })),
  );
}

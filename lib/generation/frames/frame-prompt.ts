import { oneLine, referenceLines, type Reference } from '@/lib/rules/drawing';
import { EARLIER_FRAME_NAME } from '@/lib/rules/episodes/earlier-frame';
import {
  figuresOf,
  isShownDressed,
  type Figure,
  type Staging,
} from '@/lib/series/episodes/staging';
import { CHANGE_CLOTHES, KEEP_ALL, styleReference } from '../look-prompt';
import type { Frame } from './frame';

const OPENING =
  'A storyboard frame for an illustrated series: one finished picture of this moment, with only the cast that is named, each once. No panels, borders, captions or speech bubbles.';

export function hasContent(staging: Staging): boolean {
  const { action, prompt, layoutUri } = staging.shot;
  return Boolean(action.trim() || prompt.trim() || layoutUri) || figuresOf(staging).length > 0;
}

function castReference(figure: Figure): Reference {
  const { entry, outfit, uri } = figure;
  const isDressed = isShownDressed(figure);
  return {
    label: outfit && isDressed ? `${entry.name}, ${outfit.name}` : entry.name,
    uri,
    guidance: `${isDressed ? KEEP_ALL : CHANGE_CLOTHES} Take no pose or backdrop from it.`,
  };
}

export function frameReferences({ staging, earlierUri }: Frame): Reference[] {
  const { cast, location, props, shot, styleUri } = staging;
  const guidedBy =
    (guidance: string) =>
    ({ entry, uri }: Figure): Reference => ({ label: entry.name, uri, guidance });
  return [
    ...cast.map(castReference),
    ...(location ? [location] : []).map(guidedBy('Keep this place, seen from this shot’s camera.')),
    ...props.map(guidedBy('Keep this object’s shape and colours exactly.')),
    {
      label: 'Layout',
      uri: shot.layoutUri,
      role: 'layout',
      guidance: 'Follow its composition and where things stand, and not its faces or finish.',
    },
    styleReference(styleUri),
    {
      label: EARLIER_FRAME_NAME,
      // As the layout it goes anyway, and its composition is wanted.
      uri: earlierUri === shot.layoutUri ? '' : earlierUri,
      role: 'continuity',
      guidance:
        'It is from this scene: match its light, weather and set dressing. Do not copy its composition, camera, poses or cast.',
    },
  ];
}

function described({ entry }: Figure, separator: string): string {
  return [entry.name, entry.visualDescription.trim()].filter(Boolean).join(separator);
}

/** Each part is one labelled line, which is also how `sketch` finds it. Dialogue would be lettered. */
export function framePrompt(frame: Frame): string {
  const { scene, shot, cast, location, props, style } = frame.staging;
  const line = (label: string, text = ''): string[] =>
    text.trim() ? [`${label}: ${oneLine(text)}`] : [];
  return [
    OPENING,
    ...line('Camera', shot.camera),
    ...line('Action', shot.action),
    ...line('Setting', scene.heading),
    ...line('Lighting', scene.lighting),
    ...line('Location', location && described(location, '. ')),
    ...cast.flatMap((figure) => [
      ...line('Cast', described(figure, ' — ')),
      ...line('Wearing', figure.outfit && `${figure.outfit.name}. ${figure.outfit.description}`),
    ]),
    ...props.flatMap((figure) => line('Prop', described(figure, ' — '))),
    ...line('Direction', shot.prompt),
    ...line('Style', style),
    ...referenceLines(frameReferences(frame)),
  ].join('\n');
}

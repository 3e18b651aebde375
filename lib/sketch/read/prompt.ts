export interface Prompt {
  /** What a labelled prompt is of. Free text has to be read to find out. */
  kind: Kind | null;
  isCharacter: boolean;
  name: string;
  description: string;
  outfit: string | null;
  view: 'turnaround' | 'expressions' | undefined;
  /** The reference shows the face only, in other clothes than those to draw. */
  changesClothes: boolean;
  style: string;
  /** The creator's extra instruction, which wins over the description. */
  direction: string;
}

const KINDS = ['Character', 'Location', 'Prop', 'Style board'] as const;
type Kind = (typeof KINDS)[number];

const LABEL = new RegExp(
  `^(?:(${KINDS.join('|')}|Name|Outfit|View|Style|Direction):|Reference \\d{1,4} shows )`,
);

export function splitPrompt(text: string): Prompt {
  const labelled = new Map<string, string>();
  const unlabelled: string[] = [];
  for (const line of text.split('\n').map((raw) => raw.trim())) {
    const [prefix, label] = LABEL.exec(line) ?? [];
    if (prefix === undefined) unlabelled.push(line);
    else if (label && !labelled.has(label)) labelled.set(label, line.slice(prefix.length));
  }
  const kind = KINDS.find((label) => labelled.has(label)) ?? null;
  const view = labelled.get('View')?.trim();
  return {
    kind,
    isCharacter: kind === 'Character',
    name: labelled.get('Name') ?? '',
    description: (kind && labelled.get(kind)) ?? unlabelled.join('. '),
    outfit: labelled.get('Outfit') ?? null,
    view: (['turnaround', 'expressions'] as const).find((name) => view?.startsWith(name)),
    changesClothes: text.includes('change only the clothes'),
    style: labelled.get('Style') ?? '',
    direction: labelled.get('Direction') ?? '',
  };
}

export interface Prompt {
  /** Whether the description came from a `Character:` line, as opposed to free text. */
  isCharacter: boolean;
  description: string;
  outfit: string | null;
  style: string;
}

const LABEL = /^(?:(Name|Character|Outfit|Style):|Reference \d{1,4} shows )/;

export function splitPrompt(text: string): Prompt {
  const labelled = new Map<string, string>();
  const unlabelled: string[] = [];
  for (const line of text.split('\n').map((raw) => raw.trim())) {
    const [prefix, label] = LABEL.exec(line) ?? [];
    if (prefix === undefined) unlabelled.push(line);
    else if (label && !labelled.has(label)) labelled.set(label, line.slice(prefix.length));
  }
  return {
    isCharacter: labelled.has('Character'),
    description: labelled.get('Character') ?? unlabelled.join('. '),
    outfit: labelled.get('Outfit') ?? null,
    style: labelled.get('Style') ?? '',
  };
}

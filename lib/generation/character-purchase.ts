import { requireAssets } from '@/lib/assets/assets';
import type { Character, Flow } from '@/lib/flows/flow.contract';
import type { Purchase } from '@/lib/jobs/spend';
import type { Reach } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { invalidField } from '@/lib/platform/errors';
import { digestOf } from '@/lib/platform/ids';
import { EVERYDAY, SPACESUIT } from '@/lib/platform/names';
import type { Model } from '@/lib/providers/model.contract';
import { characterPrompt, characterReferences } from './character-prompt';
import { findCharacter, findLook, placementFor, type Look } from './find-look';

/** A sheet holds a figure and a portrait side by side, whatever shape the series' frames have. */
const SHEET_ASPECT_RATIO = '1:1';

function requireDescriptions(flow: Flow, character: Character, look: Look): void {
  const next = (field: string): string =>
    `Set ${field} with save_flow, then call again. Nothing was bought.`;
  if (!character.visualDescription.trim()) {
    throw invalidField(
      'name',
      `${character.name} has no visualDescription to draw from`,
      next("the character's visualDescription"),
    );
  }
  if (look.variant === SPACESUIT && !flow.spacesuitDesign.trim()) {
    throw invalidField(
      'outfit',
      'the series has no spacesuitDesign to draw from',
      next("the series' spacesuitDesign"),
    );
  }
  if (look.variant !== EVERYDAY && !look.description.trim()) {
    throw invalidField(
      'outfit',
      `"${look.name}" has no description to draw from`,
      next("the outfit's description"),
    );
  }
}

/** What to buy for one reference candidate of a character, as the series stands now. */
export async function characterPurchase(
  tx: Queries,
  { reach, flow, model }: { reach: Reach; flow: Flow; model: Model },
  { name, outfit }: { name: string; outfit: string },
): Promise<Purchase> {
  const character = findCharacter(flow, name);
  const look = findLook(flow, character, outfit);
  requireDescriptions(flow, character, look);
  const references = characterReferences(character, look);
  const inputs = [
    character.visualDescription,
    look.description,
    flow.visualStyle,
    references.map(({ uri }) => uri),
  ];
  return {
    flowId: flow.flowId,
    references: await requireAssets(tx, reach, references),
    order: {
      model,
      prompt: characterPrompt(flow, character, look, references),
      aspectRatio: SHEET_ASPECT_RATIO,
      placement: { ...placementFor(character, look), inputsDigest: digestOf(inputs) },
    },
  };
}

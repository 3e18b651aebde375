import type { Prop, Room } from '../subject';
import { CLOTH_COLOURS, clothColours } from './colour-words';
import { isOutdoors } from './scene';
import { firstMeaning, lexicon, toWords, wordSet } from './words';

const PROPS = lexicon<Prop['kind']>([
  ['sword blade dagger knife sabre saber katana cutlass rapier', 'sword'],
  ['shield buckler badge crest', 'shield'],
  ['staff wand sceptre scepter cane stick spear', 'staff'],
  ['blaster gun pistol raygun rifle revolver phaser', 'blaster'],
  ['key keys', 'key'],
  ['book journal diary notebook tome grimoire logbook spellbook ledger sketchbook', 'book'],
  ['map chart scroll blueprint parchment', 'map'],
  ['letter envelope note invitation postcard', 'letter'],
  ['lantern lamp torch candle flashlight', 'lantern'],
  ['bottle potion flask vial jar elixir vase', 'bottle'],
  ['mug cup teacup tankard goblet', 'mug'],
  ['teapot kettle pot', 'teapot'],
  ['chest trunk toolbox casket coffer', 'chest'],
  ['bag backpack satchel rucksack suitcase briefcase purse handbag', 'bag'],
  ['compass astrolabe sextant gauge', 'compass'],
  ['clock watch stopwatch timer', 'clock'],
  ['camera projector', 'camera'],
  ['radio transmitter recorder speaker boombox', 'radio'],
  ['phone smartphone tablet communicator scanner datapad device gadget', 'phone'],
  ['laptop computer terminal', 'laptop'],
  ['telescope spyglass binoculars', 'telescope'],
  ['hammer mallet axe', 'hammer'],
  ['wrench spanner tool multitool screwdriver', 'wrench'],
  ['guitar ukulele lute violin banjo fiddle', 'guitar'],
  ['umbrella parasol', 'umbrella'],
  ['plant flower fern seedling sapling bonsai', 'plant'],
  ['amulet pendant necklace locket gem crystal jewel medallion talisman', 'amulet'],
  ['ring bracelet', 'ring'],
  ['crown tiara', 'crown'],
  ['robot droid drone android automaton', 'robot'],
  ['car van truck taxi rover jeep', 'car'],
  ['bicycle bike motorbike motorcycle scooter', 'bicycle'],
  ['rocket spaceship starship shuttle spacecraft', 'rocket'],
  ['parcel package box crate gift', 'parcel'],
]);

const ROOMS = lexicon<Room['kind']>([
  ['room lounge parlour parlor apartment interior inside indoors hall lobby', 'lounge'],
  ['bedroom dorm dormitory quarters nursery attic', 'bedroom'],
  ['kitchen galley pantry', 'kitchen'],
  ['office study classroom newsroom studio', 'office'],
  ['library archive bookshop bookstore', 'library'],
  ['shop store apothecary pharmacy grocery boutique', 'shop'],
  ['cafe bakery diner restaurant bar tavern pub inn canteen', 'cafe'],
  ['workshop garage lab laboratory forge shed warehouse cellar basement hangar', 'workshop'],
  ['bridge cockpit wheelhouse', 'bridge'],
  ['corridor hallway passage passageway airlock tunnel', 'corridor'],
]);

const ABOARD = wordSet(
  'ship starship spaceship command captain console consoles helm viewport crew',
);

const { gold, silver, brown, chocolate, rust, slate } = CLOTH_COLOURS;
const MATERIALS = lexicon([
  ['brass bronze gilded', gold],
  ['steel chrome tin', silver],
  ['iron', slate],
  ['wooden wood oak', brown],
  ['leather', chocolate],
  ['rusty rusted', rust],
]);

/** The last thing that a name mentions is what it is: a "map chest" is a chest. */
export function propKind(name: string, description: string): Prop['kind'] | undefined {
  return firstMeaning(toWords(name).reverse(), PROPS) ?? firstMeaning(toWords(description), PROPS);
}

/** Undefined for a place out of doors. */
export function roomKind(name: string, description: string): Room['kind'] | undefined {
  const all = toWords(`${name}. ${description}`);
  const isRoom = (word: string): boolean =>
    ROOMS.has(word) && (word !== 'bridge' || all.some((other) => ABOARD.has(other)));
  const kinds = all.filter(isRoom).flatMap((word) => ROOMS.get(word) ?? []);
  const isInside =
    toWords(name).some(isRoom) ||
    all.some((word) => word === 'interior' || word === 'inside') ||
    isRoom(all.find((word) => isRoom(word) || (isOutdoors(word) && word !== 'ship')) ?? '');
  return isInside ? (kinds.find((kind) => kind !== 'lounge') ?? 'lounge') : undefined;
}

/** The colours that the text names, and then those of the materials that it names. */
export function thingColours(text: string): string[] {
  const words = toWords(text);
  return [...clothColours(words), ...words.flatMap((word) => MATERIALS.get(word) ?? [])];
}

export function wallColour(text: string): string | undefined {
  const words = toWords(text);
  const at = words.findIndex((word) => word.startsWith('wall'));
  if (at < 0) return undefined;
  return (
    clothColours(words.slice(Math.max(0, at - 2), at)).at(-1) ??
    clothColours(words.slice(at, at + 3))[0]
  );
}

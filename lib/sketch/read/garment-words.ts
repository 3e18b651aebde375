import type { Fabric, Garment, Slot } from '../look';
import { CLOTH_COLOURS } from './colour-words';
import { lexicon } from './words';

export type GarmentWish<S extends Slot = Slot> = Pick<Garment<S>, 'kind'> & Partial<Fabric>;

/** An undefined slot is left open, and a null one is ruled out ("no hat"). */
export type Garments = { [S in Slot]?: GarmentWish<S> | null };

const { black, brown, camel, charcoal, crimson, denim, indigo, navy, white, yellow } =
  CLOTH_COLOURS;

/** A noun may fill several slots, as a suit does. A colour here is the one it has by default. */
export const GARMENTS = lexicon<Garments>([
  ['tshirt tee polo', { top: { kind: 'tshirt' } }],
  ['tanktop camisole singlet', { top: { kind: 'tank' } }],
  ['shirt blouse tunic kurta', { top: { kind: 'shirt' } }],
  ['sweater jumper pullover sweatshirt jersey', { top: { kind: 'sweater' } }],
  ['turtleneck', { top: { kind: 'turtleneck' } }],
  ['hoodie hoody', { top: { kind: 'hoodie' } }],
  ['dress sundress frock pinafore', { top: { kind: 'dress' } }],
  ['robe robes gown kimono sari kaftan abaya', { top: { kind: 'robe' } }],
  ['jacket bomber windbreaker anorak', { outer: { kind: 'jacket' } }],
  ['blazer', { outer: { kind: 'blazer' } }],
  ['coat overcoat trenchcoat parka peacoat', { outer: { kind: 'coat' } }],
  ['raincoat', { outer: { kind: 'coat', colour: yellow } }],
  ['labcoat', { outer: { kind: 'coat', colour: white } }],
  ['cardigan', { outer: { kind: 'cardigan' } }],
  ['vest waistcoat gilet', { outer: { kind: 'vest' } }],
  ['cape cloak', { cape: { kind: 'cape' } }],
  ['apron', { apron: { kind: 'apron' } }],
  ['trousers pants slacks chinos leggings joggers', { bottom: { kind: 'trousers' } }],
  ['jeans', { bottom: { kind: 'trousers', colour: denim } }],
  ['shorts', { bottom: { kind: 'shorts' } }],
  ['skirt kilt', { bottom: { kind: 'skirt' } }],
  ['overalls dungarees', { bottom: { kind: 'overalls', colour: denim } }],
  [
    'suit tuxedo',
    { outer: { kind: 'blazer', colour: charcoal }, bottom: { kind: 'trousers', colour: charcoal } },
  ],
  [
    'jumpsuit coveralls uniform pyjamas pajamas scrubs',
    { top: { kind: 'shirt', colour: denim }, bottom: { kind: 'trousers', colour: denim } },
  ],
  ['shoes loafers heels flats sandals slippers brogues clogs', { shoes: { kind: 'shoes' } }],
  ['sneakers trainers', { shoes: { kind: 'sneakers' } }],
  ['boots wellies wellingtons', { shoes: { kind: 'boots' } }],
  ['barefoot', { shoes: { kind: 'barefoot' } }],
  ['scarf shawl neckerchief', { neck: { kind: 'scarf' } }],
  ['tie necktie', { neck: { kind: 'tie' } }],
  ['blacktie', { neck: { kind: 'tie', colour: black } }],
  ['bowtie', { neck: { kind: 'bowtie' } }],
  ['hat fedora sunhat stetson', { hat: { kind: 'brimmed' } }],
  ['tophat', { hat: { kind: 'tophat', colour: black } }],
  ['pointedhat', { hat: { kind: 'pointed' } }],
  ['peakedcap', { hat: { kind: 'captain', colour: white } }],
  ['toque', { hat: { kind: 'toque' } }],
  ['cap', { hat: { kind: 'cap' } }],
  ['beanie', { hat: { kind: 'beanie' } }],
  ['beret', { hat: { kind: 'beret' } }],
  ['crown tiara', { hat: { kind: 'crown' } }],
  ['hijab headscarf', { hat: { kind: 'hijab' } }],
  ['turban headwrap', { hat: { kind: 'turban' } }],
  ['spacesuit spacesuits', { spacesuit: { kind: 'spacesuit' } }],
]);

/** Words that say which kind a plain "hat" or "cap" is. */
export const HAT_KINDS = lexicon<Garment<'hat'>['kind']>([
  ['wool woolly woollen woolen knit knitted bobble winter', 'beanie'],
  ['pointed pointy', 'pointed'],
  ['peaked police', 'captain'],
  ['baseball', 'cap'],
]);

export const PATTERNS = lexicon<NonNullable<Fabric['pattern']>>([
  ['striped stripes stripe stripy', 'stripes'],
  ['plaid checked checkered chequered checks tartan flannel gingham', 'checks'],
  ['dotted dots spotted spots floral flowers stars', 'dots'],
]);

/** The clothes of a profession or an occasion, used when the text names none. */
export const COSTUMES = lexicon<Garments>([
  ['astronaut cosmonaut spacewalk', { spacesuit: { kind: 'spacesuit' } }],
  [
    'sailor captain fisherman',
    {
      top: { kind: 'sweater', colour: white, pattern: 'stripes', accent: navy },
      outer: { kind: 'jacket', colour: navy },
      hat: { kind: 'captain', colour: white },
    },
  ],
  [
    'chef baker',
    { top: { kind: 'shirt', colour: white }, apron: { kind: 'apron' }, hat: { kind: 'toque' } },
  ],
  [
    'doctor scientist',
    { top: { kind: 'shirt', colour: denim }, outer: { kind: 'coat', colour: white } },
  ],
  [
    'wizard witch mage',
    { top: { kind: 'robe', colour: indigo }, hat: { kind: 'pointed', colour: indigo } },
  ],
  [
    'king queen prince princess',
    { top: { kind: 'robe' }, cape: { kind: 'cape', colour: crimson }, hat: { kind: 'crown' } },
  ],
  [
    'detective spy',
    {
      outer: { kind: 'coat', colour: camel },
      neck: { kind: 'tie' },
      hat: { kind: 'brimmed', colour: brown },
    },
  ],
  [
    'farmer gardener mechanic',
    { bottom: { kind: 'overalls', colour: denim }, shoes: { kind: 'boots' } },
  ],
  [
    'superhero',
    {
      top: { kind: 'turtleneck' },
      cape: { kind: 'cape', colour: crimson },
      shoes: { kind: 'boots' },
    },
  ],
]);

/** Unlike a profession, these count only in an outfit's name: "winter" may just be the weather. */
export const OCCASIONS = lexicon<Garments>([
  [
    'winter snow',
    {
      outer: { kind: 'coat' },
      neck: { kind: 'scarf' },
      hat: { kind: 'beanie' },
      shoes: { kind: 'boots' },
    },
  ],
  [
    'summer beach sport sports',
    { top: { kind: 'tshirt' }, bottom: { kind: 'shorts' }, shoes: { kind: 'sneakers' } },
  ],
  [
    'formal office business',
    {
      top: { kind: 'shirt' },
      outer: { kind: 'blazer', colour: navy },
      bottom: { kind: 'trousers', colour: navy },
      shoes: { kind: 'shoes' },
    },
  ],
  ['rain', { outer: { kind: 'coat', colour: yellow }, shoes: { kind: 'boots' } }],
]);

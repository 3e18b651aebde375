import { anyOf } from './any-of';

const GROUPS =
  'crowd|mob|audience|chorus|choir|ensemble|group|class|crew|people|others|voices|men|women|children|(?:kid|boy|girl|student|pupil|soldier|guard|sailor|villager|citizen|guest|reporter|fan|worker|passenger|onlooker|bystander|spectator|servant|friend|customer|patron)s|townspeople|townsfolk';

/** Several who speak as one. Nobody can draw them as a character. */
export const isCrowd = anyOf([
  String.raw`(?:all|both)(?: (?:together|of them|three|four|the \p{L}+|\p{L}+s))?|every(?:one|body)(?: else)?|together|(?:in )?unison|omnes|several|(?:the )?(?:\p{L}+ )?(?:${GROUPS})`,
  '(?:tod[oa]s|amb[oa]s)(?: juntos| a la vez)?|(?:l[oa]s|[oa]s) (?:dos|dois|duas|tres|três|demás)|juntos|(?:la |el |a |o )?(?:multitud|multidão|gente|coro|público)|vo[cz]es|(?:l[oa]s )?niños|crianças',
  '(?:tous|toutes)(?: les \\p{L}+| ensemble)?|les (?:deux|autres|enfants)|(?:la |le )?(?:foule|ch(?:œ|oe)ur)|tutti|tutte|entrambi|folla',
  '(?:alle|beide)(?: zusammen)?|(?:die |das |der )?(?:menge|volk|chor|kinder|stimmen)',
  'все(?: вместе| хором)?|об[ае]|вместе|хором|хор|толпа|народ|голоса|дети|гости',
  '[众眾].{0,3}|.{1,4}[们們]|大家|所有人|全体|全體|全员|齐声|合|[两兩二三四]人|群众|群眾|人群|观众|围观.{0,2}',
  '全員|一同|みんな|皆|群衆|.{1,6}たち|(?:子供|生徒|村人|兵士)達|모두|일동|다 ?같이|함께|군중|두 ?사람|.{2,6}(?<!아)들',
]);

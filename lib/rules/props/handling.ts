// What the words before a thing say is done with it.

/** `gives` hands it to someone else, `brings` is a mere "with", and `lacks` says that it is not there. */
export type Handling =
  'takes' | 'carries' | 'gives' | 'releases' | 'uses' | 'brings' | 'finds' | 'lacks';

const S = '(?:e?s|e?d|ing)?';
const DETERMINED = String.raw`(?:(?:an?|the|his|her|their|its|that|this|[\w-]+['’]s) (?:[\w-]+,? ){0,3})?`;
const verbs = (list: string): RegExp => new RegExp(String.raw`\b(?:${list}) ${DETERMINED}$`, 'i');

const LACKS = new RegExp(
  String.raw`\b(?:no|without|no (?:sign|trace) of|(?:look|search|hunt|grop|fumbl|ask)\w*(?: \w+){0,3} for|forg[eo]t\w*|(?:think|thought|dream)\w* (?:of|about)|remember\w*|lost|miss(?:es|ing)) ${DETERMINED}$`,
  'i',
);
const TAKES = verbs(
  String.raw`(?:pick|scoop|snatch|gather|hold|tak|take)${S} up|(?:pull|tak|take|fish|dig|slid|slide|whip|bring)${S} out|(?:grab|grabb|snatch|seiz|seize|tak|take|lift|rais|raise|hold|clutch|grip|gripp|cradl|cradle|hug|hugg|heft|hoist|shoulder|brandish|wield|swing|produc|produce|retriev|retrieve|unhook|unsheath|unsheathe|draw|catch|accept|steal|lug|lugg|haul|drag|dragg|clasp|fetch|bring|pull)${S}|carr(?:y|ies|ied|ying)|(?:carrying|holding|clutching) (?:[\w-]+ ){1,3}and|took|held|caught|armed with`,
);
const RELEASES = verbs(
  String.raw`(?:set|sett|put|putt|lay|throw)${S} (?:down|away|aside|back)|(?:hang|giv|give)${S} up|lets go of|(?:set|sett|put|putt|lay|plac|place|drop|dropp|hang|leav|leave|throw|toss|hurl|fling|chuck|pocket|tuck|stash|stow|hid|hide|slip|slipp|stuff|shov|shove|dump|spill|upend|discard|plug|plugg|clip|clipp|stick|holster|sheath|sheathe|prop|propp|rest|lean|return|smash|slam|slamm|los|lose|abandon)${S}|empties|bur(?:y|ies|ied)|threw|laid|hung|left|hid`,
);
const GIVES = new RegExp(
  String.raw`\b(?:(?:hand|giv|give|pass|offer|toss|throw|lend|present|slid|slide|press)${S}|gave)(?: over| back)? (?:(?:[\w.'’-]+ ){1,2}(?=(?:an?|the|his|her|their) ))?${DETERMINED}$`,
  'i',
);
const USES = verbs(
  String.raw`(?:unwrap|unwrapp|unfold|unroll|fold|wind|examin|examine|polish|wav|wave|aim|lower|twirl|shak|shake|weigh|sharpen|load|cock|strum|strumm|point|check|wip|wipe|spin|clean|blow|read)${S}|stud(?:ies|ying)|turns over|(?:fiddles|toys) with`,
);
const FINDS = verbs('finds|found|unpacks');
const WITH = verbs('with');
const IS_PLACED = /^ (?:on|in|above|over|at|by|beside|hanging|lying)\b/;
const IN_HAND =
  /^,? (?:still )?(?:(?:held|clutched|gripped|tucked|swinging|raised) )?(?:in (?:(?:his|her|their|one|both) )?(?:\w+ )?(?:hands?|fist|arms)|under (?:his|her|one) arm|(?:over|on) (?:his|her|one) (?:shoulder|back)|high\b|aloft|held )/i;
const PUT_BY = /^ (?:back )?(?:down|aside|away)\b/;
const CARRIES =
  /\b(?:carr|hold|held|clutch|cradl|lug|haul|wield)\w* (?!up |out )(?:[\w'’,-]+ ){0,5}$/i;
const IS_GONE =
  /^ (?:is|are|was|has) (?:gone|missing|nowhere|vanished|disappeared|not there|no longer)/i;
const LEFT_LYING =
  /^ (?:lies|sits|rests|stands|hangs|falls|drops|slips|clatters|rolls|floats|flies|lands|sinks|shatters|smashes|skids|tumbles)\b/i;

const TAKES_ABROAD =
  /(?<!\p{L})(?:coge|toma|agarra|levanta|sostiene|lleva|saca|pega|segura|prend|saisit|ramasse|tient|soulève|nimmt|greift|hält|hebt|берёт|берет|хватает|поднимает|держит|несёт)(?!\p{L})[^,.]{0,24}$|[拿提举捡抓握掏抱][起着出][^，。]{0,8}$/iu;
const RELEASES_ABROAD =
  /(?<!\p{L})(?:deja|suelta|guarda|cuelga|larga|deixa|pose|lâche|range|legt|stellt|кладёт|кладет|ставит|роняет|прячет)(?!\p{L})[^,.]{0,24}$|[放扔丢收][下掉起][^，。]{0,8}$/iu;
const TAKEN_UNSPACED = /^(?:を(?:持|手に|取|拾|掲げ|握|抱)|[을를] (?:들|든|집|쥐|꺼))/;
const RELEASED_UNSPACED = /^(?:を.{0,6}(?:置|落と|しま|捨)|[을를] .{0,8}(?:놓|떨어|넣))/;

/** `lead` and `rest` are what its sentence has before and after the thing. */
export function handlingOf(before: string, rest: string): Handling | undefined {
  const lead = before.slice(-70);
  if (LACKS.test(lead) || IS_GONE.test(rest)) return 'lacks';
  // "Throws Pim the rope" and "tosses the rope to Pim" give it, where "throws the rope" lets it go.
  const isGiven =
    GIVES.test(lead) &&
    (!/\b(?:toss|throw|slid|press)\w* (?:an?|the|his|her|their|$)/i.test(lead) ||
      /^ (?:\w+ )?(?:to |into \S+ hand)/.test(rest));
  if (
    PUT_BY.test(rest) &&
    !/\b(?:carr|tak|took|bring|haul|drag|lug|hold)\w* (?:\w+ ){0,3}$/i.test(lead)
  )
    return 'releases';
  if (isGiven) return 'gives';
  if (IN_HAND.test(rest) || (CARRIES.test(lead) && TAKES.test(lead))) return 'carries';
  if (RELEASES.test(lead) || LEFT_LYING.test(rest)) return 'releases';
  if (TAKES.test(lead) || (/\b(?:pick|scoop)\w* /i.test(lead) && /^ (?:back )?up\b/.test(rest)))
    return 'takes';
  if (USES.test(lead)) return 'uses';
  if (FINDS.test(lead)) return 'finds';
  if (WITH.test(lead) && !IS_PLACED.test(rest)) return 'brings';
  if (RELEASES_ABROAD.test(lead) || RELEASED_UNSPACED.test(rest)) return 'releases';
  return TAKES_ABROAD.test(lead) || TAKEN_UNSPACED.test(rest) ? 'takes' : undefined;
}

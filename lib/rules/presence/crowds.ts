// Whether an action fills its place with extras, or empties it.

export const CROWD =
  /\b(?:crowd|throng|audience|congregation|(?:shopper|passenger|commuter|patron|customer|guest|diner|dancer|partygoer|student|pupil|tourist|villager|spectator|onlooker|pedestrian|reveller|reveler|drinker|worker|mourner|traveller|traveler|fan)s|townspeople|townsfolk|passers-?by)\b/i;
const NO_CROWD =
  /\b(?:no|not|without|gone|leaves?|leaving|exits?|dispers\w+|scatters?|flees?|files? out|outside|distant|off[ -]?screen)\b/i;
const EMPTIES = /\b(?:deserted|empties|alone|(?:is|now) empty)\b/i;

/** Before the word: a crowd that is compared, imagined, awaited or on a screen, or a ceiling's fans. */
const UNREAL =
  /\b(?:like|as if|as though|imagin\w+|invisible|unseen|absent|pretend\w*|dream\w*|remember\w*|think\w*|expect\w*|tv|television|radio|photo\w*|recorded|canned)\b[^.;]*$|\b(?:for|about|ceiling|electric|desk) (?:[\w-]+ ){0,2}$/i;
/** After it: what is theirs, what they would do, or what those who watch the film know. */
const NOT_ACTING =
  /^(?:['’]| of (?:one|none)\b| (?:will|would|might|may|should|must|could|can|had|(?:know|realis|realiz|learn|understand|notice|see|recogni|wonder)\w*)\b)/i;
/** An audience is so often a figure of speech that it must do something, or be sat among. */
const AUDIENCE_ACTS = /^ (?:of [\w -]{1,30} )?(?:\w+ly )?(?:\w+(?:s|ing)|clap|cheer|laugh|roar)\b/i;
const IN_AUDIENCE = /\b(?:(?:in|into|through|among|from|faces) the|packed|large|small|full) $/i;

/** The crowd after this sentence, as in "shoppers". `before` is the one that was there. */
export function crowdAfter(sentence: string, before?: string): string | undefined {
  const found = CROWD.exec(sentence);
  if (!found) return before && EMPTIES.test(sentence) ? undefined : before;
  if (NO_CROWD.test(sentence)) return undefined;
  const { 0: word, index } = found;
  const lead = sentence.slice(Math.max(0, index - 80), index);
  const rest = sentence.slice(index + word.length, index + 80);
  const crowd = word.toLowerCase();
  const isThere =
    !UNREAL.test(lead) &&
    !NOT_ACTING.test(rest) &&
    (crowd !== 'audience' ||
      IN_AUDIENCE.test(lead) ||
      (AUDIENCE_ACTS.test(rest) && !/^ (?:as|his)\b/.test(rest)));
  return isThere ? crowd : before;
}

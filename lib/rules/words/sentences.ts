/** Chinese and Japanese, which put no space between words. For use inside a character class. */
export const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー`;

const SENTENCE_END =
  /(?<!\b(?:mrs?|ms|dr|st|jr|sr|prof|sgt|lt|capt|\p{L})\.)(?<=[.!?…]["”»]?) |(?<=[。！？])(?![。！？」』”）])/iu;

export const sentencesOf = (text: string): string[] => text.split(SENTENCE_END).filter(Boolean);

/** Tests whether a whole text, in any case, is one of these patterns. */
export const anyOf = (words: string[]): ((text: string) => boolean) => {
  const pattern = new RegExp(`^(?:${words.join('|')})$`, 'iu');
  return (text) => pattern.test(text);
};

/**
 * What each provider bills, written from its price list and never from the studio's catalog, so
 * that a test can hold a quote against it. A figure that no vendor states is marked as assumed.
 */

/** No tokenizer is public. Assumed: a token for four ASCII characters, and one for any other. */
function textTokens(text: string) {
  const characters = [...text];
  const ascii = characters.filter((character) => character < '\x80').length;
  return Math.ceil(ascii / 4) + characters.length - ascii;
}

/** The counts were reported for `low` and for inputs of 1024x1024, and are assumed for any size. */
export function openAiUsage({ prompt, references, fields }) {
  const text_tokens = textTokens(prompt);
  const image_tokens = 1024 * (references.length + (fields.mask ? 1 : 0));
  const input_tokens = text_tokens + image_tokens;
  return {
    input_tokens,
    input_tokens_details: { text_tokens, image_tokens },
    output_tokens: fields.quality === 'high' ? 4000 : 824,
    total_tokens: input_tokens + 824,
  };
}

/** Whether a refusal is billed is not known, so it is billed in full. */
export function openAiUsd(submission) {
  const { input_tokens_details: input, output_tokens } = openAiUsage(submission);
  return (5 * input.text_tokens + 8 * input.image_tokens + 30 * output_tokens) / 1e6;
}

const GEMINI_PICTURES = {
  '1K': { tokens: 1120, usd: 0.0336 },
  '2K': { tokens: 1680, usd: 0.0504 },
  '4K': { tokens: 3780, usd: 0.113 },
};

const geminiPicture = ({ fault, fields }) =>
  ['moderation', 'no_result'].includes(fault)
    ? { tokens: 0, usd: 0 }
    : GEMINI_PICTURES[fields.imageConfig.imageSize ?? '1K'];

/** Assumed: an input picture counts as much as one drawn at 1K, and the model thinks briefly. */
export function geminiUsage(submission) {
  const promptTokenCount = textTokens(submission.prompt) + 1120 * submission.references.length;
  const candidatesTokenCount = geminiPicture(submission).tokens;
  const thoughtsTokenCount = 200;
  const totalTokenCount = promptTokenCount + candidatesTokenCount + thoughtsTokenCount;
  return { promptTokenCount, candidatesTokenCount, thoughtsTokenCount, totalTokenCount };
}

/** The rates for input and thinking are those of Nano Banana 2.1, and assumed for 3. */
export function geminiUsd(submission) {
  const { promptTokenCount, thoughtsTokenCount } = geminiUsage(submission);
  return geminiPicture(submission).usd + (1.5 * promptTokenCount + 7.5 * thoughtsTokenCount) / 1e6;
}

/** fal passes Google's tokens on at its own rates. Its examples count none for thinking. */
export function falUsd({ prompt, references }) {
  return (35.294 * 1120 + 1.764 * (textTokens(prompt) + 1120 * references.length)) / 1e6;
}

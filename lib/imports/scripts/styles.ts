import { hasPrefix } from './headings';
import { isTransition, readEpisodeMark } from './marks';
import type { Paragraph } from './paragraph';

/** As Final Draft and Word's screenplay templates name them. */
const STYLES: [RegExp, Paragraph['type']][] = [
  [/^(scene head(ing|er)|slug ?line)$/, 'heading'],
  [/^character( name)?$/, 'cue'],
  [/^parenthetical$/, 'aside'],
  [/^(dialog(ue)?|lyrics|singing)$/, 'line'],
  [/^cast list$/, 'present'],
];
/** Of these, only the start of an episode matters. */
const UNSEEN = /^(transition|new act|end of act|act break|outline.*|note|summary|sequence|show.*)$/;
const UNSTYLED = /^(general|normal|heading \d|)$/;

/** What a paragraph is, by its style's name in lower case. Undefined for what makes no shot. */
export function typeOfStyle(style: string, text: string): Paragraph['type'] | undefined {
  const known = STYLES.find(([names]) => names.test(style))?.[1];
  if ((!known || known === 'heading') && readEpisodeMark(text)) return 'episode';
  if (known) return known;
  if (UNSEEN.test(style) || isTransition(text)) return undefined;
  return UNSTYLED.test(style) && hasPrefix(text) ? 'heading' : 'action';
}

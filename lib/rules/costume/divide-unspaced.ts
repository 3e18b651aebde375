// Divides one clause of a description into body and clothes, in Chinese, Japanese or Korean.
import { unspacedGarmentsIn } from '../words/garments';
import * as unspaced from '../words/unspaced-words';
import { anywhere } from '../words/word-list';
import type { Piece } from './divide-spaced';

export const UNSPACED_BODY = new RegExp(
  [
    unspaced.AGE.source,
    unspaced.PERSON.source,
    anywhere(`
    [发髮髪] 马尾 馬尾 辫子? 辮子? 刘海 [光寸平]头 胡[子须茬] 雀斑 皱纹 疤痕? 痣 纹身 身材\\S\\S 皮肤 [脸臉] 眼[睛镜鏡]? 瞳 耳[环環]
    ヘア ショートカット ボブ ポニーテール ツインテール おさげ 三つ編み ひげ ヒゲ 髭 そばかす 傷跡? ほくろ 長身 小柄 大柄 細身 肌 顔 目 メガネ めがね ピアス
    머리 단발 장발 금발 백발 수염 주근깨 흉터 문신 체격 피부 얼굴 안경`).source,
  ].join('|'),
  'g',
);
/** What joins a garment to the words before it, and to those after it. */
const BEFORE_GARMENT = /^(?:[でにとの的和与及]|を(?:かけ|し)[たて]|[가-힣]* )/;
const CHINESE_VERB = /(?:总是|常常?|平时|[身头脚])?[穿戴披裹]|身着/;
const AFTER_GARMENT =
  /^(?:姿[でのに]?|を(?:着|かぶ|被|履|はい|巻|まと|羽織)[っいん]?(?:てい[るた]|ており|[たてる])?|[的和与及とにで]|[을를] ?(?:입|쓰|쓴|신|걸친|두른|착용)\S*(?: 있\S+)? ?| ?차림\S* ?|[에과와] )/;

export function divideUnspaced(clause: string): Piece[] {
  const pieces: Piece[] = [];
  let from = 0;
  for (const { start, end } of unspacedGarmentsIn(clause)) {
    if (start < from) continue;
    const lead = clause.slice(from, start);
    const body = [...lead.matchAll(UNSPACED_BODY)].at(-1);
    const bodyEnd = body ? body.index + body[0].length : 0;
    const verb = lead.slice(bodyEnd).search(CHINESE_VERB);
    const joint = body ? (BEFORE_GARMENT.exec(lead.slice(bodyEnd))?.[0].length ?? 0) : 0;
    const cut = bodyEnd + Math.max(0, verb);
    const [glue = ''] = AFTER_GARMENT.exec(clause.slice(end, end + 12)) ?? [];
    const kept = /^[をの가-힣]/.test(lead.slice(bodyEnd)) ? bodyEnd + joint : cut;
    pieces.push({ text: lead.slice(0, Math.max(kept, cut)), isClothes: false });
    pieces.push({
      text: clause.slice(from + Math.max(cut, bodyEnd + joint), end),
      isClothes: true,
    });
    from = end + glue.length;
    const rest = clause.slice(from, from + 40);
    // "雨衣上有补丁" goes on about the coat.
    if (!glue && rest.search(UNSPACED_BODY) < 0 && unspacedGarmentsIn(rest).length === 0) {
      pieces.push({ text: `${pieces.pop()?.text}${rest}`, isClothes: true });
      from += rest.length;
    }
  }
  return [...pieces, { text: clause.slice(from), isClothes: false }].filter(({ text }) =>
    text.trim(),
  );
}

// What people wear, by where they wear it: in English, Spanish, Portuguese, French, German and
// Russian, and then in Chinese, Japanese and Korean.
import { anywhere, remembered, wordList } from './word-list';

/** A garment takes the place of another of its slot. `whole` stands for a top and a bottom. */
export type Slot = 'whole' | 'outer' | 'top' | 'bottom' | 'feet' | 'head' | 'extra';

const SPACED: [Slot, (word: string) => boolean][] = [
  [
    'whole',
    wordList(`
    suit wetsuit drysuit spacesuit jumpsuit swimsuit tracksuit bodysuit catsuit snowsuit pantsuit boilersuit flightsuit
    tuxedo tux uniform overalls overall dungarees coveralls dress sundress nightdress minidress -gown frock robe bathrobe
    kimono yukata hanbok hanfu qipao cheongsam sari saree kaftan caftan abaya djellaba dashiki tunic pyjamas pajamas pjs
    nightie nightshirt onesie scrubs fatigues rags armor armour chainmail clothes clothing outfit costume attire garb
    livery regalia finery bikini swimwear sportswear eveningwear underwear boxers cassock toga smock sweats leotard tutu
    tweed denim flannel plaid camouflage
    vestido traje uniforme bata ropa armadura pijama camisón bañador disfraz esmoquin túnica albornoz chándal overol quimono
    terno roupa macacão camisola roupão maiô farda
    salopette vêtements armure tenue pyjama peignoir tunique déguisement smoking
    -kleid -anzug -kittel -kleidung kleider klamotten rüstung kostüm nachthemd bademantel dirndl latzhose
    плать+ костюм+ халат+ мундир+ одежд+ сарафан+ кимоно пижам+ комбинезон+ скафандр+ купальник+ смокинг+ доспех+ униформ+`),
  ],
  [
    'outer',
    wordList(`
    -coat -coats jacket blazer parka anorak cloak cape poncho shawl cardigan vest apron pinafore oilskins oilskin slicker
    windbreaker fleece mackintosh cagoule lifejacket gilet haori
    abrigo chaqueta cazadora chaleco impermeable gabardina chubasquero capa delantal chal
    casaco jaqueta colete avental sobretudo paletó xale
    manteau veste blouson imperméable ciré tablier châle pardessus
    -mantel -jacke -weste -schürze umhang ölzeug sakko
    пальто плащ+ куртк+ пиджак+ жилет+ шуб+ шинел+ дождевик+ фартук+ ветровк+ пуховик+`),
  ],
  [
    'top',
    wordList(`
    -shirt -shirts blouse sweater jumper hoodie tee turtleneck polo jersey tanktop camisole corset bodice doublet jerkin
    camisa camiseta blusa sudadera suéter moletom chemise chemisier chandail
    -hemd bluse -pullover -pulli рубашк+ рубах+ блузк+ свитер+ футболк+ тельняшк+ кофт+ толстовк+ майк+`),
  ],
  [
    'bottom',
    wordList(`
    -skirt kilt trousers pants sweatpants jeans shorts leggings tights slacks chinos cords corduroys khakis breeches joggers waders sarong hakama
    falda pantalón pantalones vaqueros saia calça jupe pantalon -hose -hosen юбк+ брюк+ джинс+ штан+ шорт+`),
  ],
  [
    'feet',
    wordList(`
    -boots shoes sneakers trainers sandals slippers stilettos wellies wellingtons galoshes loafers oxfords espadrilles plimsolls clogs brogues moccasins
    flip-flops high-tops socks stockings botas zapatos zapatillas sandalias sapatos tênis sandálias bottes chaussures
    sandales -stiefel -stiefeln turnschuhe schuhe schuhen sandalen сапог+ ботинк+ туфл+ кроссовк+ кед+ валенк+`),
  ],
  [
    'head',
    wordList(`
    hat sunhat hardhat cap beanie beret bonnet fedora stetson hood crown tiara bandana headband headdress helmet veil
    gorra gorro sombrero casco boné chapéu capacete casquette chapeau casque béret -mütze hut strohhut -helm kappe
    кепк+ шапк+ шляп+ шлем+ берете фуражк+`),
  ],
  [
    'extra',
    wordList(`
    scarf neckerchief mask goggles gloves mittens tie bowtie necktie cravat belt sash obi suspenders sleeves collar backpack
    satchel headphones bufanda pañuelo guantes corbata cinturón cachecol lenço luvas gravata cinto
    écharpe foulard gants cravate ceinture -schal krawatte handschuhe gürtel шарф+ платок платк+ перчатк+ галстук+`),
  ],
];

export const slotOf = remembered(
  (lowerCased): Slot | undefined => SPACED.find(([, has]) => has(lowerCased))?.[0],
);

/** Worn with any outfit, and so part of what makes someone recognisable. */
export const isKeptOn = wordList(`
  -glasses spectacles monocle eyepatch braces necklace earring pendant locket bracelet pearls hijab turban headscarf kippah
  gafas lentes anteojos pendientes óculos brincos lunettes -brille kopftuch ohrringe очк+ серьг+`);

const UNSPACED: [Slot, string][] = [
  [
    'outer',
    `[雨风風大蓑棉]衣 外套 夹克 夾克 马甲 斗篷 披风 披風 围裙 圍裙 羽绒服 棉袄 [白大]褂
    コート ジャケット ジャンパー ブレザー カーディガン ベスト マント エプロン 合羽 カッパ 羽織(?![っりる]) 白衣 上着
    코트 재킷 자켓 점퍼 우비 비옷 앞치마 망토 조끼 패딩 외투 가디건`,
  ],
  [
    'top',
    `[衬襯]衫 [衬毛卫上]衣 T恤 背心 シャツ セーター パーカー ブラウス スウェット 셔츠 스웨터 후드티? 블라우스`,
  ],
  ['bottom', `[短半]裙 [裤褲]子? スカート ズボン ジーンズ パンツ 袴 치마 바지`],
  ['feet', `靴子? 鞋子? ブーツ スニーカー サンダル 下駄 장화 구두 운동화 부츠 신발`],
  ['head', `帽子? 斗笠 [头頭]盔 キャップ ヘルメット 모자 헬멧`],
  ['extra', `围巾 圍巾 手套 领带 領帶 マフラー ネクタイ 手袋 목도리 장갑 넥타이`],
  [
    'whole',
    `连衣裙 連衣裙 婚纱 婚紗 衣[服裳]? 裙子? 袍子? 衫 [盔铠]甲 [西工军古正泳便男女][装裝] (?<![舒说說佩克屈征不])服(?![务務从從])[装裝]?
    スーツ ワンピース ドレス 着物 水着 パジャマ ジャージ 学ラン 鎧 タキシード
    정장 양복 교복 한복 제복 군복 [가-힣]{2}복(?=[을이에과 ]|$) 원피스 드레스 기모노 잠옷 갑옷 옷`,
  ],
];

/** Each slot is a group, in the order of `UNSPACED`. */
const UNSPACED_GARMENT = new RegExp(
  UNSPACED.map(([, words]) => `(${anywhere(words).source})`).join('|'),
  'g',
);

export interface FoundGarment {
  noun: string;
  slot: Slot;
  start: number;
  end: number;
}

export function unspacedGarmentsIn(text: string): FoundGarment[] {
  return [...text.matchAll(UNSPACED_GARMENT)].map((found) => ({
    noun: found[0],
    slot: UNSPACED.find((_, at) => found[at + 1])?.[0] ?? 'whole',
    start: found.index,
    end: found.index + found[0].length,
  }));
}

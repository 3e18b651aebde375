// The words by which a prop is told from everything else that a script names.
import { anywhere, wordList } from '../words/word-list';

/** Things that people carry, in English, Spanish, Portuguese, French, German and Russian. */
export const isPortable = wordList(`
  lantern lamp flashlight torch candle lighter matchbox key keycard letter envelope note notebook diary journal ledger book
  logbook sketchbook map chart scroll photo photograph polaroid postcard ticket passport newspaper folder file contract
  phone smartphone cellphone radio walkie-talkie tablet laptop camera recorder cassette tape microphone remote drive
  box case briefcase suitcase bag handbag duffel purse wallet basket parcel package crate chest tin jar urn cage
  bottle flask thermos canteen vial teapot kettle mug cup bowl pot pan tray cake pie loaf egg apple bucket ladle
  knife dagger cleaver sword katana axe spear bow crossbow gun pistol revolver rifle shotgun blaster shield bat crowbar
  hammer wrench spanner screwdriver shovel spade rope net oar broom mop scissors brush needle syringe stethoscope
  umbrella parasol cane staff wand compass telescope spyglass binoculars stopwatch hourglass whistle badge medal trophy
  ring locket amulet necklace coin gem diamond crystal orb shell feather doll teddy toy puppet kite balloon ball marble
  guitar violin fiddle flute trumpet drum harmonica bouquet rose fan bicycle bike skateboard clipboard device detonator
  farol linterna llave carta sobre libro cuaderno mapa foto teléfono caja maleta maletín botella cuchillo espada pistola
  paraguas brújula anillo muñeca cesta lanterna chave livro caderno caixa mala garrafa faca guarda-chuva bússola anel
  lanterne clé clef lettre enveloppe livre carnet boîte valise bouteille couteau épée parapluie boussole bague panier
  laterne taschenlampe schlüssel buch kiste koffer flasche messer schwert pistole regenschirm kompass korb
  фонар+ фонарик+ ключ+ письм+ конверт+ книг+ тетрад+ карт+ телефон+ коробк+ шкатулк+ чемодан+ бутылк+ нож+ меч+ пистолет+
  зонт+ зонтик+ компас+ кольц+ кукл+ корзин+`);

export const PORTABLE_UNSPACED = anywhere(`
  灯笼 燈籠 提灯 手电筒 钥匙 鑰匙 信封 日记 笔记本 地图 照片 手机 相机 盒子 木盒 箱子 行李箱 匕首 长剑 宝剑 手枪 雨伞 油纸伞 罗盘 指南针 怀表 戒指 玉佩 篮子 风筝 吉他
  ランタン 懐中電灯 懐中時計 鍵 手紙 封筒 日記 ノート 地図 写真 スマホ カメラ 小箱 オルゴール 鞄 カバン ナイフ 拳銃 傘 指輪 人形 ギター 弁当
  등불 랜턴 손전등 열쇠 편지 봉투 일기장 공책 사진 휴대폰 카메라 상자 가방 권총 우산 나침반 반지 인형`);

/** Furniture and parts of a place, the body, sounds, and what is "taken" or "held" without being a thing. */
export const isNoProp = wordList(`
  table desk chair stool bench sofa couch armchair bed bunk cot shelf shelves cabinet cupboard wardrobe dresser drawer
  counter bar sink stove oven fridge fireplace hearth mantel rug carpet curtain blind mirror clock piano pillow blanket
  sheet cushion seat door doorway gate hatch window wall floor ceiling roof stairs stair step ladder rail railing banister
  handle knob latch lever switch button wheel lid lock bolt screen monitor console panel light fence post pole sign
  room hall corridor kitchen house street road path track bridge pier dock deck platform ground grass tree branch rock
  water river sea wave sky sun moon rain snow wind fog smoke fire flame steam air dust mud sand shadow dark darkness
  car truck van bus train boat ship taxi elevator lift engine edge side end top bottom corner front back middle
  head hair face eye brow eyebrow nose mouth lip tongue teeth tooth cheek chin jaw ear neck throat shoulder arm elbow wrist
  hand palm fist finger thumb heart stomach belly waist hip lap leg knee ankle foot feet toe skin body blood tear paw tail
  sound noise voice knock bang crash thud click creak crack ring-tone ringtone buzz beep hum roar rumble thunder scream
  shout cry whisper laugh sigh gasp footstep echo siren alarm music song tune silence splash boom shot gunshot whistle-blow
  breath look glance gaze stare smile beat moment pause second minute hour time day night turn chance place lead pace
  sip bite gulp swig drink mouthful handful bow-out stand aim hold grip balance weight way course speed scent smell sight
  attention courage nerve temper word name question answer call news order hint point line rest other one thing piece
  work job inch yard mile trigger stack pile heap row bunch attempt effort move
  bit half lot pair couple few last first next same own page subject charge cover position stage scene view frame`);

/** Portable, but more often part of a room, unless someone handles it. */
export const isOftenScenery = wordList(`
  lamp candle phone radio camera laptop book box crate chest jar bottle cup mug bowl pot pan tray kettle bucket rope net fan
  map chart photo photograph file drive bicycle bike rose shell`);

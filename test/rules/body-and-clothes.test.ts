import { expect, test } from 'vitest';
import { bodyAndClothes } from '@/lib/rules/costume/body-and-clothes';
import { seededRandom } from '@/lib/sketch/random';

test.each([
  [
    '30s, short black hair, yellow rain jacket, a scar over her left eyebrow',
    '30s, short black hair, a scar over her left eyebrow',
    'yellow rain jacket',
  ],
  [
    'A woman in a yellow rain jacket with short black hair and round glasses.',
    'A woman with short black hair and round glasses.',
    'a yellow rain jacket',
  ],
  [
    'A silver braid. She wears a long, battered, yellow raincoat, two sizes too big, and rubber boots. Freckles.',
    'A silver braid. Freckles.',
    'a long battered yellow raincoat, two sizes too big | rubber boots',
  ],
  [
    'Wiry man, grey curls tucked under a red cap, sleeves rolled over tattooed arms',
    'Wiry man, grey curls, tattooed arms',
    'a red cap | sleeves rolled',
  ],
  [
    'Girl of nine in a black and white striped shirt and dungarees',
    'Girl of nine',
    'a black and white striped shirt | dungarees',
  ],
  [
    'A stocky woman in a leather jacket with a limp',
    'A stocky woman with a limp',
    'a leather jacket',
  ],
  ['A scruffy dog with a shaggy brown coat', 'A scruffy dog with a shaggy brown coat', ''],
  [
    'Petite. Her cardigan is moss green. Walks with a cane.',
    'Petite. Walks with a cane.',
    'Her cardigan is moss green',
  ],
  ['A woman in red, with a long neck', 'A woman, with a long neck', 'all red'],
  ['A fox in a green coat', 'A fox', 'a green coat'],
  [
    'A cap of white hair, a blue hijab, gold earrings',
    'A cap of white hair, a blue hijab, gold earrings',
    '',
  ],
  ['Old man yellow raincoat grey beard', 'Old man, grey beard', 'yellow raincoat'],
  [
    'Tall, always dressed in black, wears her hair in a bun',
    'Tall, wears her hair in a bun',
    'all black',
  ],
  [
    'Age 40. Clothes: a thobe, corduroys. Eyes: green.',
    'Age 40. Eyes: green.',
    'a thobe | corduroys',
  ],
  [
    'A yellow-jacketed courier with a shaved head',
    'courier with a shaved head',
    'A yellow-jacketed',
  ],
  [
    'Teen in a red hoodie, the hood always up, green eyes',
    'Teen, green eyes',
    'a red hoodie, the hood always up',
  ],
  [
    'Pelo corto, con chubasquero amarillo y gafas redondas, cicatriz en la ceja',
    'Pelo corto, gafas redondas, cicatriz en la ceja',
    'chubasquero amarillo',
  ],
  [
    'Mulher de vestido vermelho, cabelo cacheado e óculos',
    'Mulher, cabelo cacheado e óculos',
    'vestido vermelho',
  ],
  [
    "Une femme rousse, vêtue d'un ciré jaune, avec des lunettes",
    'Une femme rousse, avec des lunettes',
    'un ciré jaune',
  ],
  [
    'Eine Frau mit kurzen Haaren und gelber Regenjacke, trägt eine Brille',
    'Eine Frau mit kurzen Haaren, trägt eine Brille',
    'gelber Regenjacke',
  ],
  [
    'Женщина в жёлтом дождевике, со шрамом на щеке',
    'Женщина, со шрамом на щеке',
    'жёлтом дождевике',
  ],
  ['穿黄色雨衣的短发女孩，戴眼镜，左脸有疤', '短发女孩，戴眼镜，左脸有疤', '黄色雨衣'],
  [
    '黄色いレインコートを着た黒髪の少女。眼鏡をかけている。',
    '黒髪の少女。眼鏡をかけている。',
    '黄色いレインコート',
  ],
  [
    '노란 우비를 입은 단발머리 소녀, 안경, 볼에 흉터',
    '단발머리 소녀, 안경, 볼에 흉터',
    '노란 우비',
  ],
])('%s', (description, body, clothes) => {
  const divided = bodyAndClothes(description);
  expect([divided.body, divided.clothes.join(' | ')]).toEqual([body, clothes]);
});

test('in any order and with any joints, the body keeps each feature and no garment', () => {
  const features = [
    'a jagged scar',
    'round glasses',
    'short black hair',
    'green eyes',
    'a grey beard',
    'freckles',
    'dark skin',
    'a gold tooth',
  ];
  const garments = [
    'a yellow rain jacket',
    'rubber boots',
    'a wool cap',
    'skinny jeans',
    'a fur coat',
    'a sailor suit',
  ];
  const joints = [', ', ' and ', ' with ', '. ', '; ', '\n', ' – '];
  const { pick } = seededRandom(18);
  for (let round = 0; round < 300; round++) {
    const parts = [...new Set(Array.from({ length: 5 }, () => pick([...features, ...garments])))];
    const description = parts.reduce((text, part) => text + pick(joints) + part, 'A woman');
    const body = bodyAndClothes(description).body.toLowerCase();
    for (const part of parts) {
      if (features.includes(part)) expect(body, description).toContain(part);
      else
        for (const word of part.split(' ').slice(-2)) expect(body, description).not.toContain(word);
    }
  }
});

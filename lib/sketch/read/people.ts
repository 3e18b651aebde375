import { wordSet } from './words';

const PEOPLE = wordSet(`he she him person character someone portrait human man woman lady gentleman
  guy male female adult boy girl child kid toddler teen teenager schoolboy schoolgirl student elder
  mother father grandmother grandma granny grandfather grandpa aunt uncle sister brother daughter
  son wife husband friend pensioner hero heroine villain king queen prince princess knight wizard
  witch mage elf pirate sailor captain fisherman keeper astronaut cosmonaut pilot chef baker doctor
  nurse scientist engineer mechanic inventor teacher professor librarian detective spy farmer
  gardener cowboy explorer traveller traveler artist painter musician singer dancer writer poet
  actor actress waiter waitress barista courier soldier guard officer monk merchant athlete
  superhero businessman businesswoman journalist botanist thief warrior ranger shepherd`);

const PROFESSION = /^[a-z]{3,20}(?:ist|ician|keeper|smith)$/;

export function isPersonNoun(word: string): boolean {
  return PEOPLE.has(word) || PROFESSION.test(word);
}

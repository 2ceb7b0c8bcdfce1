import { digestOf } from '../schema/json/digest.js';

export interface Sample {
  size: number;
  seed: number;
}

/**
 * A stratified sample: splits the list into `size` equal parts, and picks one from each by the
 * seed.
 */
export function sampleOf<Item>(items: Item[], { size, seed }: Sample): Item[] {
  if (size >= items.length) return items;
  const startOf = (stretch: number) => Math.floor((stretch * items.length) / size);
  return Array.from({ length: size }, (_, stretch) => {
    const roll = parseInt(digestOf([seed, stretch]).slice(0, 8), 16);
    return items[startOf(stretch) + (roll % (startOf(stretch + 1) - startOf(stretch)))] as Item;
  });
}

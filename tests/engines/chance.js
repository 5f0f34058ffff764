/** A seeded source of choices. */
export class Chance {
  #state;

  constructor(seed) {
    this.#state = BigInt(seed);
  }

  /** One of 0 to `count` - 1, from the high bits of Knuth's 64-bit linear congruential generator. */
  below(count) {
    this.#state = BigInt.asUintN(64, this.#state * 6364136223846793005n + 1442695040888963407n);
    return Number(this.#state >> 33n) % count;
  }

  oneIn(count) {
    return this.below(count) === 0;
  }

  pick(choices) {
    return choices[this.below(choices.length)];
  }

  /** From `least` to `most` results of `make`. */
  some(least, most, make) {
    return Array.from({ length: least + this.below(most - least + 1) }, make);
  }
}

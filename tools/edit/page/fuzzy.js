/**
 * Where the query's letters are in the name, in order: together if they can be, or else each as early as it can be.
 * @param {string} query In lower case.
 * @param {string} name
 * @returns {number[] | undefined}
 */
function positionsIn(query, name) {
  const lower = name.toLowerCase();
  let position = Math.max(lower.indexOf(query), 0) - 1;
  const positions = query.split("").map((letter) => (position = lower.indexOf(letter, position + 1)));
  return positions.includes(-1) ? undefined : positions;
}

/** @type {(name: string, positions: number[]) => number} A jump costs less if it lands on the start of a word. */
function costOf(name, positions) {
  const startsWord = (/** @type {number} */ at) => /^(\W.|_.|[a-z][A-Z])$/.test(name.slice(at - 1, at + 1));
  const jumps = positions.filter((at, i) => at !== (positions[i - 1] ?? -1) + 1);
  return jumps.reduce((cost, at) => cost + (startsWord(at) ? 1 : 3), name.length / 1000);
}

/** Between the cost of letters that stand together in a name and that of most that are scattered over one. */
const costOfText = 3.5;

/** Between the cost of letters that start a name and that of those which start a later word of it. */
const costOfAlias = 0.5;

/**
 * The choices whose names have the query's letters, or whose texts or aliases have its words, best first. An empty
 * query keeps them all in their order.
 * @template Choice
 * @param {string} query
 * @param {Choice[]} choices
 * @param {(choice: Choice) => string} nameOf
 * @param {(choice: Choice) => string} [textOf]
 * @param {(choice: Choice) => string[]} [aliasesOf] In lower case.
 */
export function matches(query, choices, nameOf, textOf = () => "", aliasesOf = () => []) {
  const letters = query.trim().toLowerCase();
  const hasWords = (/** @type {string} */ text) => letters.split(/\s+/).every((word) => text.includes(word));
  const costOfWords = (/** @type {string} */ text) => costOfText + Number(!text.includes(letters));
  const found = choices.flatMap((choice) => {
    const positions = positionsIn(letters, nameOf(choice));
    const aliases = aliasesOf(choice);
    const costs = [
      ...(positions ? [letters ? costOf(nameOf(choice), positions) : 0] : []),
      ...[textOf(choice).toLowerCase(), ...aliases].filter(hasWords).map(costOfWords),
      ...aliases.filter((alias) => alias.startsWith(letters)).map((alias) => costOfAlias + alias.length / 1000),
    ];
    return costs.length > 0 ? [{ choice, positions: positions ?? [], cost: Math.min(...costs) }] : [];
  });
  return found.sort((a, b) => a.cost - b.cost);
}

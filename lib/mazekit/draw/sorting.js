// Lets a click on a heading sort a report's table by that column, and a second click turn it round.
"use strict";

/** @param {string} text Such as "1,234", "<0.1%" or "12.1 to 12.6", which goes by its start. NaN for other text. */
function numberIn(text) {
  const [, side, digits] = /^([<>]?)(-?[\d,.]+(?:e[-+]?\d+)?)(?:%| to |$)/.exec(text) ?? [];
  const nudge = side === "<" ? -1e-6 : side === ">" ? 1e-6 : 0;
  return Number(digits?.replaceAll(",", "")) + nudge;
}

/** @type {(rows: HTMLTableRowElement[], column: number, sign: number) => HTMLTableRowElement[]} Numbers come first. */
function sorted(rows, column, sign) {
  const { compare } = new Intl.Collator("en", { numeric: true });
  const keys = rows.map((row) => {
    const text = row.cells[column].textContent ?? "";
    return { row, text, number: numberIn(text) };
  });
  keys.sort((a, b) => {
    const [aIsText, bIsText] = [Number.isNaN(a.number), Number.isNaN(b.number)];
    if (aIsText !== bIsText) return aIsText ? 1 : -1;
    return sign * (aIsText ? compare(a.text, b.text) : a.number - b.number);
  });
  return keys.map(({ row }) => row);
}

for (const table of /** @type {NodeListOf<HTMLTableElement>} */ (document.querySelectorAll(".table > table"))) {
  if (table.rows.length < 3) continue;
  const headings = [...table.rows[0].cells];
  for (const heading of headings) {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    heading.append(button);
    button.onclick = () => {
      const rises = heading.ariaSort !== "ascending";
      for (const each of headings) each.ariaSort = null;
      heading.ariaSort = rises ? "ascending" : "descending";
      for (const row of sorted([...table.rows].slice(1), heading.cellIndex, rises ? 1 : -1))
        table.tBodies[0].append(row);
    };
  }
}

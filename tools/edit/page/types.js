// The shapes that the modules share. Those from the server are made in views.cpp.

/** @typedef {"node" | "decorator" | "service"} Kind */
/** @typedef {"childNodes" | "decorators" | "services"} List */

/**
 * A node, decorator or service, as its file has it. Items are never changed in place.
 * @typedef {{type: string, properties?: {name: string, value?: unknown}[], childNodes?: Item[], decorators?: Item[],
 *   services?: Item[], params?: Record<string, unknown> | null, [key: string]: unknown}} Item
 */

/** @typedef {string} Address The way to an item, as findings spell it: `root.childNodes[2].services[0]`. */
/** @typedef {{owner: Address, list: List, index: number}} Place */
/** @typedef {{root: Item, selection: Address}} State */

/**
 * Where a draft comes from: a version of the file, its JSON as `written`, and the `root` that a `plugin` made of that.
 * @typedef {{version: string, written: unknown, root: Item, plugin: string}} Origin
 */
/** @typedef {{root: Item, plugin: string, process: string}} Reading What the plugin makes of a file now. */

/** @typedef {{kind: Kind, icon: string, colour: string, isComposite: boolean}} Look */

/**
 * @typedef {{name: string, type?: string, basicType: string, default?: unknown, values?: unknown[], min?: unknown,
 *   max?: unknown}} Property
 */
/**
 * Its `needs` are the properties that it has as a built-in, such as "Expression".
 * @typedef {Look & {name: string, isAbstract: boolean, properties: Property[], needs: string[]}} Type
 */

/**
 * Its `file` is empty in the tree being edited. In a tree it has a `part`: an address, and then the way to a value.
 * @typedef {{rule: string, severity: "error" | "warning", message: string, file: string, line: number,
 *   part: string}} Finding
 */

/**
 * @typedef {{folder: string, stamp: string, runsPlugin: boolean, isReadOnly: boolean, types: Type[],
 *   findings: Finding[], restartArguments: string}} Project
 */

/** @typedef {Look & {title: string, lines: string[], comment: string[], isSubtree: boolean, height: number}} Row */
/** @typedef {{x: number, y: number, width: number, height: number}} Rectangle */
/** @typedef {Rectangle & {parent: number | null, rows: Row[]}} Box */
/** @typedef {{width: number, height: number, boxes: Box[], edges: string}} Layout Its edges are an SVG path. */
/** @typedef {{remarks: string[], subtree?: string, parameters?: {name: string, default: unknown}[]}} Facts */
/** @typedef {{layout: Layout, findings: Finding[], items: Facts[]}} View */

/**
 * The palette also finds it by its `aliases`.
 * @typedef {{name: string, run: () => unknown, keys?: string[], can?: () => unknown, inMenu?: boolean,
 *   aliases?: string[]}} Command
 */

/** @typedef {{follow: (name: string, address?: Address) => unknown, canGoBack: boolean}} Trail Into subtrees. */

export {};

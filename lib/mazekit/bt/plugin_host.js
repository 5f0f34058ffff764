// Runs the hooks of owl-bt.js files for mazekit. Requests and answers are lines of JSON on descriptor 3, since plugins
// print to stdout.
"use strict";

const channel = new (require("net").Socket)({ fd: 3 });
/** @type {Map<string, string>} Each project's text, by its path. */
const projects = new Map();

/**
 * @param {{plugin: string, hook: string, tree: object, path: string, projectPath: string, project?: string}} request
 * @returns {Promise<object>}
 */
async function answer({ plugin, hook, tree, path, projectPath, project }) {
  if (project !== undefined) projects.set(projectPath, project);
  const hooks = load(plugin);
  if (typeof hooks?.[hook] !== "function") return { absent: true };
  const before = JSON.stringify(tree);
  /** @type {object | undefined} */
  let parsed;
  const result = await hooks[hook]({
    tree,
    path,
    projectPath,
    // A copy for each call, so that what one call does to it cannot reach another.
    get project() {
      return (parsed ??= JSON.parse(projects.get(projectPath) ?? "{}"));
    },
  });
  const veto = result === false ? "" : typeof result === "string" ? result : undefined;
  return { veto, tree: JSON.stringify(tree) === before ? undefined : tree };
}

/**
 * As require(), but CommonJS even inside a package of ES modules.
 * @param {string} file
 */
function load(file) {
  if (!require.cache[file]) {
    const Module = /** @type {any} */ (require("module"));
    const loaded = new Module(file);
    loaded.filename = file;
    loaded.paths = Module._nodeModulePaths(require("path").dirname(file));
    loaded._compile(require("fs").readFileSync(file, "utf8"), file);
    require.cache[file] = loaded;
  }
  return require.cache[file]?.exports;
}

require("readline")
  .createInterface({ input: channel })
  .on("close", () => process.exit())
  .on("line", async (/** @type {string} */ line) => {
    let reply;
    try {
      reply = JSON.stringify(await answer(JSON.parse(line)));
    } catch (error) {
      const loaded = JSON.parse(line).plugin in require.cache;
      reply = JSON.stringify({ error: String(error), stack: error instanceof Error ? error.stack : "", loaded });
    }
    // Ours may be the last answer, after which this process is killed, so what the plugin printed goes out first.
    process.stdout.write("", () => process.stderr.write("", () => channel.write(`${reply}\n`)));
  });

// The editor's command line, and what its server refuses.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { request } from "node:http";
import { createServer } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { project, saved, serve, start, types, walker } from "./edit_support.js";
import { bin } from "./support.js";

/** Sends a request with the address's token, unless `headers` has another. */
async function send(address, method, path, { headers, body = "" } = {}) {
  const own = { Authorization: `Bearer ${address.searchParams.get("token")}`, "Content-Type": "application/json" };
  const sent = request(new URL(path, address), { method, headers: { ...own, ...headers } });
  const [response] = await once(sent.end(body), "response");
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

const treePath = (tree, version = "", process = "") => `/api/tree?${new URLSearchParams({ tree, version, process })}`;

async function save(address, name, tree) {
  const { version, written } = JSON.parse((await send(address, "GET", treePath(name))).body);
  const reading = await send(address, "POST", `/api/reading?tree=${name}`, { body: JSON.stringify(written) });
  return send(address, "PUT", treePath(name, version, JSON.parse(reading.body).process), {
    body: JSON.stringify(tree),
  });
}

function runToEnd({ folder }, ...args) {
  const options = { cwd: folder, env: { ...process.env, HOME: folder }, encoding: "utf8", timeout: 10_000 };
  return spawnSync(join(bin, "mazekit-edit"), ["--no-open", ...args], options);
}

async function listener() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

test("the address has the configured port and a new token, and a second editor takes another port", async (t) => {
  const probe = await listener();
  const { port } = probe.address();
  await once(probe.close(), "close");
  const files = project({ ".owlbtrc": `// owl-bt allows comments\n{"port": ${port}}` });
  const first = await start(t, files, ["tree.json", "--no-open"]);
  assert.match(first.href, new RegExp(`^http://127\\.0\\.0\\.1:${port}/\\?token=[0-9a-f]{32}&tree=tree\\.json$`));
  const second = await start(t, files, ["--no-open"]);
  assert.notEqual(second.port, first.port);
  assert.notEqual(second.searchParams.get("token"), first.searchParams.get("token"));
  assert.equal(runToEnd(files, "--port", first.port).status, 2);
});

test("it listens on 127.0.0.1 alone", { skip: process.platform !== "linux" }, async (t) => {
  const port = Number((await serve(t, project())).port)
    .toString(16)
    .toUpperCase()
    .padStart(4, "0");
  const listening = readFileSync("/proc/net/tcp", "utf8").matchAll(new RegExp(`(\\w+):${port} \\w+:0000 0A`, "g"));
  assert.deepEqual(
    [...listening].map(([, host]) => host),
    ["0100007F"],
  );
});

test("mazekit-tree create --open starts it, and it opens the browser", async (t) => {
  const reporter = await listener();
  t.after(() => reporter.close());
  const report = `require("net").connect(${reporter.address().port}, "127.0.0.1").end(process.argv[2])`;
  const opener = process.platform === "darwin" ? "open" : "xdg-open";
  const files = project({ ".owlbtrc": { port: 0 }, [opener]: `#!${process.execPath}\n${report}` });
  chmodSync(files.path(opener), 0o755);
  const opened = once(reporter, "connection").then(([socket]) => text(socket));
  const options = { tool: "mazekit-tree", env: { PATH: files.folder } };
  const address = await start(t, files, ["create", "new & old.json", "--open"], options);
  assert.equal(await opened, address.href);
  assert.equal((await send(address, "GET", treePath(address.searchParams.get("tree")))).status, 200);
});

test("it does not start on what it cannot edit", () => {
  for (const [files, argument, status, message] of [
    [{}, "missing.json", 2, /no such file/],
    [{}, "..", 2, /there is no owl-bt.json/],
    [{}, "owl-bt.json", 2, /not a tree/],
    [{ "tree.json": "{" }, "tree.json", 1, /json-syntax/],
    [{ "owl-bt.json": "{" }, "tree.json", 1, /json-syntax/],
    [{ "owl-bt.js": "" }, "tree.json", 2, /--plugins/],
    [{ ".owlbtrc": { port: 70000 } }, "tree.json", 2, /the port in .*owlbtrc/],
  ]) {
    const ended = runToEnd(project(files), argument);
    assert.deepEqual([ended.status, ended.stdout], [status, ""]);
    assert.match(ended.stderr, message);
  }
});

test("Font Awesome is built in, with its licence", async (t) => {
  const address = await serve(t, project());
  assert.match((await send(address, "GET", "/icons/LICENSE.txt")).body, /Font Awesome Free License/);
  assert.match((await send(address, "GET", "/icons/webfonts/fa-solid-900.woff2")).body, /^wOF2/);
});

test("every request for data needs the token, and every request the editor's own host and origin", async (t) => {
  const files = project();
  const address = await serve(t, files);
  const { version } = JSON.parse((await send(address, "GET", treePath("tree.json"))).body);
  const strangers = [{ Host: "other.test" }, { Origin: "http://other.test" }, { Origin: "null" }];
  const tokenless = [{ Authorization: "" }, { Authorization: `Bearer ${"0".repeat(32)}` }];
  const reads = ["GET project", "GET trees", "GET tree", "GET disk"];
  for (const route of [...reads, "POST view", "POST reading", "PUT tree"]) {
    const [method, name] = route.split(" ");
    const path = `/api/${name}?tree=tree.json&version=${version}`;
    const body = method === "GET" ? "" : '{"type": "Walk", "root": {"type": "Walk"}}';
    for (const headers of [...strangers, ...tokenless]) {
      assert.equal((await send(address, method, path, { headers, body })).status, 403, route);
    }
    assert.equal(files.read(), saved(walker));
    assert.equal((await send(address, method, path, { headers: { Origin: address.origin }, body })).status, 200, route);
  }
  for (const headers of strangers) assert.equal((await send(address, "GET", "/", { headers })).status, 403);
  assert.match((await send(address, "GET", "/")).headers["content-security-policy"], /default-src 'self'/);
});

test("only the trees inside the project are listed, read and written", async (t) => {
  const files = project({
    "../outside.json": walker,
    "package.json": { name: "game" },
    "notes.txt": walker,
    "other/owl-bt.json": types,
    "other/theirs.json": walker,
  });
  symlinkSync("../outside.json", files.path("link.json"));
  symlinkSync("..", files.path("up"));
  const address = await serve(t, files);
  assert.deepEqual(JSON.parse((await send(address, "GET", "/api/trees")).body), ["tree.json"]);
  const outside = ["../outside.json", files.path("../outside.json"), "link.json", "up/outside.json", "../new.json"];
  for (const name of [...outside, "owl-bt.json", "owl-bt.js", "package.json", "notes.txt", "other/theirs.json", ""]) {
    assert.equal((await send(address, "GET", treePath(name))).status, 403, name);
    assert.equal((await send(address, "PUT", treePath(name), { body: '{"type": "Walk"}' })).status, 403, name);
  }
  assert.equal(runToEnd(files, "link.json").status, 2);

  assert.equal((await send(address, "GET", treePath("tree.json"))).status, 200);
  rmSync(files.path("tree.json"));
  symlinkSync("../outside.json", files.path("tree.json"));
  assert.equal((await send(address, "GET", treePath("tree.json"))).status, 403);
  assert.equal(files.read("../outside.json"), saved(walker));
});

test("subtrees are checked, and one outside the project is not read", async (t) => {
  const address = await serve(t, project({ "../outside.json": "{", "inner.json": { type: "Wlak", childNodes: [] } }));
  const subtree = (value) => ({ type: "SubTree", properties: [{ name: "Tree", value }] });
  const childNodes = ["../outside.json", "inner.json", "gone.json"].map(subtree);
  const body = JSON.stringify({ root: { type: "Sequence", childNodes } });
  const { findings } = JSON.parse((await send(address, "POST", "/api/view?tree=tree.json", { body })).body);
  assert.deepEqual(
    findings.map(({ rule, file, part }) => `${rule} ${file}:${part}`),
    ["unknown-type inner.json:root.type", "missing-subtree :root.childNodes[2].properties[0].value"],
  );
});

test("a save that is refused leaves the folder as it was", async (t) => {
  const files = project();
  const address = await serve(t, files);
  assert.equal((await send(address, "PUT", treePath("tree.json"), { body: '{"type": "Wa' })).status, 400);
  assert.equal((await save(address, "tree.json", { type: 3 })).status, 422);
  assert.equal((await send(address, "PUT", treePath("tree.json", "old"), { body: '{"type": "Walk"}' })).status, 409);
  assert.deepEqual([files.read(), readdirSync(files.folder)], [saved(walker), ["owl-bt.json", "tree.json"]]);
});

test("under --no-plugins, a project with a plugin is read-only", async (t) => {
  const files = project({ "owl-bt.js": "throw new Error()" });
  const refusal = await save(await serve(t, files, "--no-plugins"), "tree.json", { type: "Walk" });
  assert.match(refusal.body, /read-only/);
  assert.equal(files.read(), saved(walker));
});

test("onTreeSave does not see a save that is refused, nor one that its process has not read", async (t) => {
  const files = project({ "owl-bt.js": "exports.onTreeSave = () => require('fs').writeFileSync('seen', '');" });
  const address = await serve(t, files, "--plugins");
  const body = '{"type": "Walk"}';
  const { version } = JSON.parse((await send(address, "GET", treePath("tree.json"))).body);
  const { process } = JSON.parse((await send(address, "POST", "/api/reading?tree=tree.json", { body })).body);
  assert.equal((await send(address, "PUT", treePath("tree.json", "old", process), { body })).status, 409);
  assert.equal((await send(address, "PUT", treePath("tree.json", version), { body })).status, 409);
  assert.ok(!readdirSync(files.folder).includes("seen"));
  assert.equal((await send(address, "PUT", treePath("tree.json", version, process), { body })).status, 200);
  assert.ok(readdirSync(files.folder).includes("seen"));
});

test("a hang in onTreeLoad costs that tree alone, and only until it is mended", async (t) => {
  const hang = "exports.onTreeLoad = ({ tree }) => { while (tree.label); };";
  const files = project({ "owl-bt.js": hang, "hangs.json": { ...walker, label: "x" }, "inner.json": walker });
  const address = await serve(t, files, "--plugins", "--plugin-timeout", "2");
  assert.match((await send(address, "GET", treePath("hangs.json"))).body, /owl-bt.js .* in onTreeLoad/);
  const childNodes = ["hangs.json", "inner.json"].map((Tree) => ({ type: "SubTree", properties: { Tree } }));
  const body = JSON.stringify({ root: { type: "Sequence", childNodes } });
  const { findings } = JSON.parse((await send(address, "POST", "/api/view?tree=tree.json", { body })).body);
  assert.deepEqual(
    findings.map(({ rule }) => rule),
    ["plugin-failed"],
  );
  assert.equal((await save(address, "tree.json", { type: "Walk" })).status, 200);
  files.write("hangs.json", walker);
  assert.equal((await send(address, "GET", treePath("hangs.json"))).status, 200);
});

test("broken trees and lone nodes of an unknown type are listed, and other tools' files are not", async (t) => {
  const files = project({
    "lone.json": { type: "Renamed", properties: [] },
    "merged.json": `<<<<<<< ours\n${saved(walker)}\n=======\n`,
    "map.json": { type: "map", width: 3 },
    "package.json": { name: "game", type: "module" },
    "tsconfig.json": '{ // strict\n "compilerOptions": {"types": []} }',
  });
  const listed = JSON.parse((await send(await serve(t, files), "GET", "/api/trees")).body);
  assert.deepEqual(listed, ["lone.json", "merged.json", "tree.json"]);
});

test("a plugin that crashed on one save is tried again on the next", async (t) => {
  const files = project({ "owl-bt.js": "exports.onTreeSave = ({ tree }) => { if (tree.label) process.exit(3); }" });
  const address = await serve(t, files, "--plugins");
  assert.match((await save(address, "tree.json", { type: "Walk", label: "x" })).body, /owl-bt.js exited with status 3/);
  assert.equal((await save(address, "tree.json", { type: "Walk" })).status, 200);
});

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** An owl-bt project in a folder that lasts until the process ends. */
export class Project {
  folder = mkdtempSync(join(tmpdir(), "mazekit-"));

  constructor(types) {
    process.on("exit", () => rmSync(this.folder, { recursive: true }));
    this.write("owl-bt.json", types);
  }

  write(name, json) {
    writeFileSync(join(this.folder, name), JSON.stringify(json));
  }

  /** Writes a tree or machine, compiles it to NAME.brain as a user would, and gives those bytes. */
  compile(name, json) {
    this.write(name, json);
    const tool = join(process.env.MAZEKIT_BIN, "mazekit-tree");
    execFileSync(tool, ["compile", name, "-o", `${name}.brain`], { cwd: this.folder, stdio: "pipe" });
    return readFileSync(join(this.folder, `${name}.brain`));
  }
}

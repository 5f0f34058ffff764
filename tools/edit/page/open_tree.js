/** @import {Address, Facts, Item, Kind, Origin, Project, Reading, Type, View} from "./types.js" */
import { Conflict, getDisk, getProject, getReading, getTree, getView, putTree, reasonOf } from "./api.js";
import { Draft } from "./draft.js";
import { Folds } from "./folding.js";
import { identityOf } from "./identity.js";
import { same } from "./json.js";
import { readAgain } from "./plugin.js";
import { draftKey, keepDraft } from "./storage.js";
import { everyItem, itemAt, kindAt } from "./tree.js";

const pollMilliseconds = 400;

/**
 * A draft, kept in step with the server and the disk. It sends "view" when the server has laid out and checked the
 * draft, "project" when the project was read again, and "status" when anything else about it may differ.
 */
export class OpenTree extends EventTarget {
  /** @type {View | undefined} */
  view;
  /** @type {Item | undefined} What `view` shows, which is behind the draft for a moment after each edit. */
  #viewed;
  /** @type {Map<symbol, Facts>} */
  #facts = new Map();
  #isViewing = false;
  #viewedStamp = "";
  /** @type {Address[]} The nodes that `view` shows without their children. */
  viewedFolds = [];
  #versionOnDisk;
  /** The process of the plugin that read the draft's origin last. */
  #process = "";
  isSaving = false;
  /** How often another plugin has taken the edits out of the draft. */
  timesSetAside = 0;
  #troubles = { view: "", disk: "" };
  /** @type {Promise<unknown>} */
  #lastDiskJob = Promise.resolve();

  /**
   * @param {string} name
   * @param {Project} project
   * @param {Origin} file
   */
  constructor(name, project, file) {
    super();
    this.name = name;
    this.project = project;
    this.draft = new Draft(file);
    this.draft.isReadOnly = project.isReadOnly;
    this.#versionOnDisk = file.version;
    this.folds = new Folds(this.draft);
    this.folds.addEventListener("change", () => this.#updateView());
    this.draft.addEventListener("change", () => this.#updateView());
    this.#updateView();
    this.#poll();
  }

  /** Those in this tree, and not in its subtrees or its project. */
  get ownFindings() {
    return this.view?.findings.filter(({ file }) => !file) ?? [];
  }

  /** Whether the file has changed since the draft was read from it or saved to it. */
  get isStale() {
    return this.#versionOnDisk !== this.draft.origin.version;
  }

  get isDeleted() {
    return this.#versionOnDisk === "";
  }

  /** Whether the file may hold anything other than what the page shows. */
  get isUnsaved() {
    return this.draft.isEdited || this.isStale;
  }

  get isViewCurrent() {
    const isSameTree = this.#viewed === this.draft.root && this.#viewedStamp === this.project.stamp;
    return isSameTree && same(this.viewedFolds, this.folds.addresses);
  }

  /** Why the server cannot be kept up with, if so. */
  get trouble() {
    return this.#troubles.disk || this.#troubles.view;
  }

  /** @param {Item} item As of the last view. */
  factsOf(item) {
    return this.#facts.get(identityOf(item));
  }

  /** @param {Address} address */
  typeAt(address) {
    return this.typeOf(kindAt(address), itemAt(this.draft.root, address)?.type);
  }

  /** @type {(kind: Kind, name?: string) => Type | undefined} */
  typeOf(kind, name) {
    return this.project.types.find((type) => type.kind === kind && type.name === name);
  }

  /**
   * Call reread() first. The draft then takes on what the plugin added, also if it was edited meanwhile.
   * @param {Origin} origin The draft's, when the user agreed to save it.
   * @param {string} replaced The version on disk.
   */
  save(origin, replaced) {
    return this.#inTurn(async () => {
      if (this.draft.origin !== origin) throw new Conflict();
      const { root } = this.draft;
      this.draft.endStep();
      const { version, written } = await putTree(this.name, root, replaced, this.#process);
      // It is saved even if the plugin then fails to read it, which the next save or load will say.
      const reading = origin.plugin ? await getReading(this.name, written).catch(() => undefined) : undefined;
      this.#versionOnDisk = version;
      const isSamePlugin = reading?.plugin === origin.plugin;
      this.draft.rebase(origin, { ...origin, version, written, root: isSamePlugin ? reading.root : root }, root);
      if (reading && !isSamePlugin) this.#restart(reading);
    });
  }

  /** Catches up with the disk now, rather than at the next poll, and gives the file's version. */
  follow() {
    return this.#inTurn(() => this.#followDisk()).then(() => this.#versionOnDisk);
  }

  /** Catches up with the plugin, which may depend on files that nothing watches. */
  reread() {
    return this.#inTurn(() => this.#followPlugin());
  }

  /** Takes the file as it is on disk, in a step that can be undone. */
  reload() {
    return this.#inTurn(async () => {
      const file = await getTree(this.name);
      this.#versionOnDisk = file.version;
      this.draft.load(file);
    });
  }

  /** Runs the checks again: after a failure, or for the sake of subtrees, whose files are not watched. */
  recheck() {
    this.#viewedStamp = "";
    this.#updateView();
    this.#send("status");
  }

  /** @param {boolean} isSaving */
  setSaving(isSaving) {
    this.isSaving = isSaving;
    this.#send("status");
  }

  /** One request at a time, for the newest draft, so that fast typing builds no queue. */
  async #updateView() {
    if (this.#isViewing || this.isViewCurrent) return;
    const [root, stamp, folded] = [this.draft.root, this.project.stamp, this.folds.addresses];
    this.#isViewing = true;
    await this.#noting("view", async () => {
      const view = await getView(this.name, root, folded);
      this.view = view;
      this.#facts = new Map(everyItem(root).map(({ item }, i) => [identityOf(item), view.items[i]]));
    });
    [this.#viewed, this.#viewedStamp, this.viewedFolds, this.#isViewing] = [root, stamp, folded, false];
    this.#updateView();
    this.#send("view");
  }

  async #poll() {
    await this.#noting("disk", () => this.follow());
    if (this.#troubles.view && !this.#troubles.disk) this.recheck();
    setTimeout(() => this.#poll(), pollMilliseconds);
  }

  async #followDisk() {
    const { stamp, version } = await getDisk(this.name);
    if (stamp !== this.project.stamp) await this.#followProject();
    if (version === this.#versionOnDisk) return;
    this.#versionOnDisk = version;
    // A file that cannot be read leaves the draft stale, and reload() then says why.
    const file = this.isStale && (await getTree(this.name).catch(() => undefined));
    const { isEdited, root, origin } = this.draft;
    // Another tab may have saved these very edits.
    if (file && (!isEdited || (file.plugin === origin.plugin && same(file.root, root)))) {
      this.#versionOnDisk = file.version;
      this.draft.follow(file);
    }
    this.#send("status");
  }

  async #followProject() {
    this.project = await getProject();
    this.draft.isReadOnly = this.project.isReadOnly;
    this.#updateView();
    this.#send("project");
    // Saving tries again, and says why it failed.
    await this.#followPlugin().catch(() => {});
  }

  /**
   * The plugin's onTreeSave undoes what its onTreeLoad does now, so the draft must come from such a reading.
   * @returns {Promise<void>}
   */
  async #followPlugin() {
    const { draft } = this;
    const old = draft.origin;
    this.#process = "";
    if (!old.plugin && !this.project.runsPlugin && !this.project.isReadOnly) return;
    const reading = await readAgain(this.name, old);
    if (draft.origin !== old) return this.#followPlugin();
    this.#process = reading.process;
    if (reading.isSamePlugin && !this.project.isReadOnly) draft.rebase(old, { ...old, root: reading.root });
    else this.#restart(reading);
  }

  /** @param {Reading} reading Of the draft's origin, by another plugin. The browser keeps the edits, and shows them. */
  #restart({ root, plugin }) {
    const { name, draft } = this;
    if (draft.isEdited) ++this.timesSetAside;
    for (const edits of draft.restart({ ...draft.origin, root, plugin })) {
      keepDraft(draftKey(this.project, name), { name, time: Date.now(), origin: edits.origin, root: edits.root });
    }
    // With no edits left, the next poll loads a file that has changed.
    this.#versionOnDisk = draft.origin.version;
    this.#send("status");
  }

  /**
   * Runs a job after those before it, so that a poll never takes our own save for somebody else's.
   * @param {() => Promise<void>} job
   */
  #inTurn(job) {
    const done = this.#lastDiskJob.then(job);
    this.#lastDiskJob = Promise.allSettled([done]);
    return done;
  }

  /**
   * @param {"view" | "disk"} kind
   * @param {() => Promise<unknown>} job Its failure is the trouble of that kind until one succeeds.
   */
  async #noting(kind, job) {
    const trouble = await job().then(() => "", reasonOf);
    if (trouble === this.#troubles[kind]) return;
    this.#troubles[kind] = trouble;
    this.#send("status");
  }

  /** @param {"view" | "project" | "status"} event */
  #send(event) {
    this.dispatchEvent(new Event(event));
  }
}

/** @import {Address, Item, Project, View} from "./types.js" */
import { getDisk, getProject, getTree, getView, putTree, reasonOf } from "./api.js";
import { Draft } from "./draft.js";
import { itemAt, kindAt, rootAddress } from "./tree.js";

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
  #isViewing = false;
  #viewedStamp = "";
  /** The version that the draft comes from, and its text. */
  #base;
  #versionOnDisk;
  /** Whether a changed plugin reads the file as another tree than the draft comes from. */
  isReadDifferently = false;
  isSaving = false;
  #troubles = { view: "", disk: "" };
  /** @type {Promise<unknown>} */
  #lastDiskJob = Promise.resolve();

  /**
   * @param {string} name
   * @param {Project} project
   * @param {{version: string, root: Item}} file
   */
  constructor(name, project, { version, root }) {
    super();
    this.name = name;
    this.project = project;
    this.draft = new Draft(root);
    this.#base = { version, text: JSON.stringify(root) };
    this.#versionOnDisk = version;
    this.draft.addEventListener("change", () => this.#updateView());
    this.#updateView();
    this.#poll();
  }

  get isEdited() {
    return JSON.stringify(this.draft.root) !== this.#base.text;
  }

  /** Whether the file has changed since the draft was read from it or saved to it. */
  get isStale() {
    return this.#versionOnDisk !== this.#base.version;
  }

  get isDeleted() {
    return this.#versionOnDisk === "";
  }

  /** Whether closing the page would lose anything. */
  get isUnsaved() {
    return this.isEdited || this.isDeleted;
  }

  get isViewCurrent() {
    return this.#viewed === this.draft.root && this.#viewedStamp === this.project.stamp;
  }

  /** Why the server cannot be kept up with, if so. */
  get trouble() {
    return this.#troubles.disk || this.#troubles.view;
  }

  /** @param {Address} address */
  typeAt(address) {
    const [kind, name] = [kindAt(address), itemAt(this.draft.root, address)?.type];
    return this.project.types.find((type) => type.kind === kind && type.name === name);
  }

  /** @param {string} [version] The one to replace, if not the one that the draft comes from. */
  save(version) {
    const { root } = this.draft;
    this.draft.endStep();
    this.#setSaving(true);
    return this.#inTurn(async () => {
      this.#rebase(await putTree(this.name, root, version ?? this.#base.version), root);
      const file = this.project.plugin && (await this.#otherReading());
      if (file && !this.isEdited) this.#take(file);
    }).finally(() => this.#setSaving(false));
  }

  /** Catches up with the disk now, rather than at the next poll. */
  follow() {
    return this.#inTurn(() => this.#followDisk());
  }

  /** Takes the file as it is on disk, in a step that can be undone. */
  reload() {
    return this.#inTurn(async () => this.#take(await getTree(this.name)));
  }

  /** Runs the checks again: after a failure, or for the sake of subtrees, whose files are not watched. */
  recheck() {
    this.#viewed = undefined;
    this.#updateView();
  }

  /** @param {boolean} isSaving */
  #setSaving(isSaving) {
    this.isSaving = isSaving;
    this.#send("status");
  }

  /** The file that the draft comes from, if the plugin now makes another tree of it. */
  async #otherReading() {
    const file = await getTree(this.name).catch(() => undefined);
    return file?.version === this.#base.version && JSON.stringify(file.root) !== this.#base.text ? file : undefined;
  }

  /** @param {{version: string, root: Item}} file */
  #take({ version, root }) {
    const { selection } = this.draft;
    this.draft.edit({ root, selection: itemAt(root, selection) ? selection : rootAddress });
    this.#rebase(version, root);
  }

  /**
   * @param {string} version
   * @param {Item} root
   */
  #rebase(version, root) {
    this.#base = { version, text: JSON.stringify(root) };
    this.#versionOnDisk = version;
    this.isReadDifferently = false;
    this.#send("status");
  }

  /** One request at a time, for the newest draft, so that fast typing builds no queue. */
  async #updateView() {
    if (this.#isViewing || this.isViewCurrent) return;
    const [root, stamp] = [this.draft.root, this.project.stamp];
    this.#isViewing = true;
    await this.#noting("view", async () => {
      this.view = await getView(this.name, root);
    });
    [this.#viewed, this.#viewedStamp, this.#isViewing] = [root, stamp, false];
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
    const file = this.isStale && !this.isEdited && (await getTree(this.name).catch(() => undefined));
    if (file && !this.isEdited) this.#take(file);
    this.#send("status");
  }

  async #followProject() {
    const { plugin } = this.project;
    this.project = await getProject();
    if (this.project.plugin !== plugin) {
      const file = await this.#otherReading();
      this.isReadDifferently = file !== undefined;
      if (file && !this.isEdited) this.#take(file);
    }
    this.#updateView();
    this.#send("project");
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
   * @param {() => Promise<void>} job Its failure is the trouble of that kind until one succeeds.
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

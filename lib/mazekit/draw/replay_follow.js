// Keeps an open page up to date with its file. A page from file:// can fetch nothing, so it loads its file again in a
// hidden frame, and the copy there hands over its data. This comes first in the page, so that a copy can stop early.
/* exported followFile, isCopy */
"use strict";

const knownToOriginal = new URLSearchParams(location.search).get("after");
const isCopy = window !== parent && knownToOriginal !== null;

/** @param {string} id */
const storedAs = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "null");

/** @param {unknown} news A file has no origin to name, but then only another file can frame it. */
const handOver = (news) => parent.postMessage(news, location.protocol === "file:" ? "*" : location.origin);

if (isCopy && knownToOriginal === storedAs("edition")) {
  handOver(null);
  window.stop();
} else if (isCopy) {
  addEventListener("DOMContentLoaded", () => handOver({ edition: storedAs("edition"), data: storedAs("data") }));
}

/** @param {(data: any) => void} [take] It is called whenever the file has changed. Without it, the page reloads. */
async function followFile(take) {
  const [pause, patience] = [300, 5000];
  let edition = storedAs("edition");
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    const frame = Object.assign(document.createElement("iframe"), { hidden: true, src: `?after=${edition}` });
    const news = await new Promise((resolve) => {
      window.onmessage = ({ source, data }) => source === frame.contentWindow && resolve(data);
      setTimeout(resolve, patience);
      document.body.append(frame);
    });
    frame.remove();
    if (!news) continue;
    edition = news.edition;
    if (!take || !news.data) return location.reload();
    take(news.data);
  }
}
